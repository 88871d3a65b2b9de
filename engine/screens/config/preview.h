// The live playfield beside the settings: a silent pattern that plays itself for ever, through
// the same judge and the same drawing as a song.
#pragma once
#include "ui/playfield.h"
#include "ui/ui.h"

// Zero it, then call nf_preview_set_layout. It points into itself, so it must not be moved.
typedef struct nf_preview {
    int layout;
    nf_chart chart;
    nf_note_field *field;
    nf_play play;
    nf_inputs script;
    size_t scripted;
    nf_keymap keymap;
    int64_t now_us;
} nf_preview;

void nf_preview_set_layout(nf_preview *preview, int layout);
void nf_preview_free(nf_preview *preview);

void nf_preview_update(nf_preview *preview, const nf_settings *settings, int64_t wall_us);
void nf_preview_draw(const nf_preview *preview, nf_ui *ui, nf_rect room,
                     const nf_settings *settings);
