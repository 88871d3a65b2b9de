// The editor's response time to keys.
#include "bench/bench.h"
#include "support/game.h"

#include "os/path.h"
#include "screens/editor/editor.h"
#include "screens/editor/editor_screen.h"

// From the keys to the end of the frame that shows what they did.
static void time_keys(nf_app *app, const char *what, const char *timed, const char *between,
                      int turns)
{
    measurements times = {0};
    for (int i = 0; i < turns; i++) {
        const int64_t began_us = thread_cpu_us();
        type_keys(app, timed);
        NF_PUSH(times, (double)(thread_cpu_us() - began_us) / NF_MS);
        type_keys(app, between);
    }
    printf("editor, %s: median %.1f ms, worst %.1f ms\n", what, percentile(&times, 50),
           percentile(&times, 100));
    free(times.items);
}

void time_editor(const char *name)
{
    char *path = nf_path_resolve(name);
    assert_int_equal(enter_sandbox(NULL), 0);
    nf_app *app = open_game_in_real_time();
    nf_app_begin(app, nf_editor_screen(app, nf_document_open(app->home, path, NULL), 0));
    nf_editor *editor = screen_state(app);
    run_until(app, !nf_playback_is_busy(&editor->playback));
    const nf_notes *notes = &nf_editor_chart(editor)->notes;
    printf("editor, %zu notes\n", notes->count);
    nf_editor_go_to(editor, notes->items[notes->count / 2].start);
    type_keys(app, "1 1"); // The first edit writes the whole chart to the journal.
    time_keys(app, "a step", "Up", "", 200);
    time_keys(app, "placing or deleting a note", "1", "Up", 100);
    time_keys(app, "moving the offset", "alt+Up", "", 20);
    time_keys(app, "mirroring every note", "ctrl+a ctrl+m", "", 5);
    type_keys(app, "Escape Return");
    time_keys(app, "a frame of playback", "", "", 500);
    type_keys(app, "F10");
    run_until(app, !editor->spectrogram.spectrogram ||
                       nf_spectrogram_is_done(editor->spectrogram.spectrogram));
    time_keys(app, "a frame with the spectrogram", "", "", 200);
    type_keys(app, "F10 Escape alt+Right alt+Right");
    time_keys(app, "a step back with the playfield", "Down", "", 50);
    time_keys(app, "a note with the playfield", "1", "Up", 20);
    nf_app_close(app);
    leave_sandbox(NULL);
    free(path);
}
