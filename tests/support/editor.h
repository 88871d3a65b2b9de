// The whole game, on its editor screen.
#pragma once
#include "support/game.h"

#include "screens/editor/editor.h"

nf_editor *open_editor_on(const char *path);
nf_editor *open_editor(void); // On c.json.
// A beat is half a second, and the music lasts 20 beats.
void write_chart(const char *notes);
nf_editor *edit(const char *notes);
// `want` lists notes as lane@beat, with +length and the type's initial where they apply.
void assert_notes(const nf_editor *editor, const char *want);
void enter(nf_editor *editor, const char *keys, const char *text);
void assert_on_screen(nf_editor *editor, const char *text);
