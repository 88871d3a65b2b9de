// Speed and memory. docs/performance.md says what each figure means.
#include "support/game.h"
#include "support/sound.h"

#include "core/autoplay.h"
#include "os/clock.h"
#include "os/path.h"
#include "platform/picture.h"
#include "screens/editor/editor.h"
#include "screens/editor/editor_screen.h"
#include "store/library/browse.h"
#include "store/library/index.h"
#include "ui/stage.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static int ascending(const void *a, const void *b)
{
    return NF_COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

// Judging and drawing 40 seconds at 240 fps, from the middle of the chart.
static void time_frames(int notes)
{
    enum { FRAMES = 9600 };
    nf_problems problems = {0};
    nf_picture picture;
    nf_settings settings;
    nf_settings_reset(&settings);
    assert_true(nf_picture_open(&picture, 1280, 720, &problems));
    nf_chart chart = steady_chart(notes);
    nf_terms terms = nf_terms_default();
    nf_summary summary = nf_summarize(&chart);
    nf_keymap keymap = nf_keymap_from_settings(&settings, &chart);
    nf_inputs script = nf_autoplay(&chart, &terms);
    nf_play play = nf_play_start(&chart, &terms);
    nf_field *field = nf_field_create(&chart, true);
    nf_stage stage = {
        .scene = {.play = &play, .field = field, .keymap = &keymap, .speed = 1},
        .settings = &settings,
        .summary = &summary,
    };
    nf_ui ui = {.canvas = picture.canvas};
    NF_ARRAY(int64_t) times = {0};
    size_t next = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        int64_t began_us = nf_wall_us();
        stage.scene.now_us = summary.last_us / 2 + (frame - FRAMES / 2) * NF_SECOND / 240;
        next = nf_play_feed(&play, &script, next, stage.scene.now_us);
        nf_play_advance(&play, stage.scene.now_us);
        nf_ui_begin(&ui, 0);
        nf_stage_draw(&ui, &stage);
        nf_canvas_present(ui.canvas);
        NF_PUSH(times, nf_wall_us() - began_us);
    }
    NF_SORT(times, ascending);
    int64_t median_us = times.items[FRAMES / 2];
    int64_t p99_us = times.items[FRAMES * 99 / 100];
    printf("frame, %7d notes: median %.2f ms, p99 %.2f ms\n", notes, (double)median_us / NF_MS,
           (double)p99_us / NF_MS);
    free(times.items);
    free(script.items);
    nf_field_destroy(field);
    nf_play_free(&play);
    nf_chart_free(&chart);
    nf_picture_close(&picture);
}

static double peak_mib(pid_t id)
{
    const char *line =
        strstr(contents(keep(nf_string_printf("/proc/%d/status", (int)id))), "VmHWM:");
    return line ? strtod(line + strlen("VmHWM:"), NULL) / 1024 : NAN;
}

static void time_song(const char *name, int format, int minutes)
{
    write_clicks((click_track){"song", format, 44100, 2, 60.0 * minutes, 0.01, 0.5});
    rig r = rig_open();
    int64_t began_us = nf_wall_us();
    rig_play(&r, (nf_track_plan){
                     .path = "song", .from_us = NF_SECOND * 60 * minutes * 9 / 10, .rate = 1});
    rig_run(&r, 0.01);
    double start_ms = (double)(nf_wall_us() - began_us) / NF_MS;
    rig_close(&r);

    write_json("c.json",
               keep(nf_string_printf(
                   "{'audio': 'song', 'notes': [{'time': 0, 'lane': 0}, {'time': %d, 'lane': 0}]}",
                   60 * minutes)));
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    process game = start(NF_PROGRAM, "play", "c.json");
    nf_sleep(5 * NF_SECOND);
    printf("%s, %2d min: first sound from 90%% in after %.1f ms; the game peaks at %.1f MiB\n",
           name, minutes, start_ms, peak_mib(game.id));
}

// Loading the library in $NOTEFALL_HOME, and each keystroke of a search in it.
static void time_library(void)
{
    static const char typed[] = "song 12 medium";
    nf_problems problems = {0};
    char *home = nf_player_folder();
    nf_shelf *shelf = nf_shelf_open(home, &problems);
    nf_db *index = nf_index_open(home, &problems);
    nf_browse list = {0};
    int64_t began_us = nf_wall_us();
    nf_catalog *catalog = nf_catalog_load(index, shelf, &problems);
    assert_non_null(catalog);
    nf_browse_run(&list, catalog, &(nf_query){0});
    int64_t load_us = nf_wall_us() - began_us;
    int64_t slowest_us = 0;
    for (size_t length = 1; length < sizeof typed; length++) {
        char *text = nf_string_copy_bytes(typed, length);
        began_us = nf_wall_us();
        nf_browse_run(&list, catalog, &(nf_query){.text = text});
        slowest_us = NF_MAX(slowest_us, nf_wall_us() - began_us);
        free(text);
    }
    printf("library of %zu charts: listed after %.0f ms; slowest keystroke %.1f ms\n",
           catalog->charts.count, (double)load_us / NF_MS, (double)slowest_us / NF_MS);
    nf_browse_free(&list);
    nf_catalog_free(catalog);
    nf_db_close(index);
    nf_shelf_close(shelf);
    free(home);
}

// The game sleeps between frames, and that is not to be counted.
static int64_t busy_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * NF_SECOND + now.tv_nsec / 1000;
}

// From the keys to the end of the frame that shows what they did.
static void time_keys(nf_app *app, const char *what, const char *timed, const char *between,
                      int turns)
{
    NF_ARRAY(int64_t) times = {0};
    for (int i = 0; i < turns; i++) {
        const int64_t began_us = busy_us();
        type_keys(app, timed);
        NF_PUSH(times, busy_us() - began_us);
        type_keys(app, between);
    }
    NF_SORT(times, ascending);
    printf("editor, %s: median %.1f ms, worst %.1f ms\n", what,
           (double)times.items[turns / 2] / NF_MS, (double)NF_LAST(times) / NF_MS);
    free(times.items);
}

static void time_editor(const char *name)
{
    char *path = nf_path_resolve(name);
    assert_int_equal(enter_sandbox(NULL), 0);
    nf_app *app = open_game();
    nf_app_begin(app, nf_editor_screen(app, nf_document_open(app->home, path, NULL), 0));
    nf_editor *editor = screen_state(app);
    run_until(app, !nf_transport_is_busy(&editor->transport));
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
    nf_app_close(app);
    leave_sandbox(NULL);
    free(path);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "library") == 0) {
        time_library();
        return 0;
    }
    if (argc > 2 && strcmp(argv[1], "editor") == 0) {
        time_editor(argv[2]);
        return 0;
    }
    time_frames(1000);
    time_frames(NF_MAX_NOTES);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(enter_sandbox(NULL), 0);
        time_song(i < 2 ? "OGG" : "MP3", i < 2 ? VORBIS : MP3, i % 2 ? 60 : 1);
        leave_sandbox(NULL);
    }
    return 0;
}
