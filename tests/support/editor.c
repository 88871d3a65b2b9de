#include "support/editor.h"

#include "screens/editor/editor_screen.h"
#include "support/sound.h"

nf_editor *open_editor_on(const char *path)
{
    nf_app *app = open_game();
    nf_app_begin(app, nf_editor_screen(app, nf_document_open(app->home, path, &app->problems), 0));
    nf_editor *editor = screen_state(app);
    app->settings.current.values[NF_SET_REDUCE_MOTION] = true; // Turns off the scroll animation.
    run_until(app, editor->music_us != NF_UNKNOWN_LENGTH);
    return editor;
}

nf_editor *open_editor(void)
{
    return open_editor_on("c.json");
}

void write_chart(const char *notes)
{
    write_json("c.json",
               keep(nf_string_printf("{'audio': 'a.wav', 'bpm': 120, 'notes': [%s]}", notes)));
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 10, 1, 1});
}

nf_editor *edit(const char *notes)
{
    write_chart(notes);
    return open_editor();
}

void assert_notes(const nf_editor *editor, const char *want)
{
    nf_text got = {0};
    nf_text_add(&got, "");
    NF_EACH (const nf_note, note, nf_editor_chart(editor)->notes) {
        nf_text_printf(&got, "%s%d@%g", got.count ? " " : "", note->lane, note->start.beat);
        if (nf_note_is_long(note)) {
            nf_text_printf(&got, "+%g", note->end.beat - note->start.beat);
        }
        nf_text_add(&got, (const char *[]){"", "", "r", "m", "l"}[note->type]);
    }
    assert_string_equal(keep(got.items), want);
}

void enter(nf_editor *editor, const char *keys, const char *text)
{
    type_keys(editor->app, keys);
    type_text(editor->app, text);
    type_keys(editor->app, "Return");
}

void assert_on_screen(nf_editor *editor, const char *text)
{
    assert_contains(words_on_screen(editor->app), text);
}
