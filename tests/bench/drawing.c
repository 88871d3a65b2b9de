// What a frame of play costs, in a real window.
#include "bench/bench.h"
#include "support/desktop.h"

#include "core/autoplay.h"
#include "os/clock.h"
#include "platform/window.h"
#include "store/skin_folder.h"
#include "ui/stage.h"

enum { FRAMES = 2400, FPS = 240 };

typedef struct costs {
    figures whole, own; // In milliseconds. `own` is the CPU time before the frame is presented.
} costs;

// With no stage the frames are blank.
static costs run_frames(nf_ui *ui, nf_stage *stage, nf_play *play)
{
    costs times = {0};
    nf_inputs script = stage ? nf_autoplay(play->chart, &play->terms) : (nf_inputs){0};
    size_t next = 0;
    for (int frame = -FPS; frame < FRAMES; frame++) {
        const int64_t began_us = nf_wall_us();
        const int64_t busy_before_us = busy_us();
        nf_ui_begin(ui, 0);
        if (stage) {
            stage->scene.now_us = stage->summary->last_us / 2 + frame * NF_SECOND / FPS;
            next = nf_play_feed(play, &script, next, stage->scene.now_us);
            nf_play_advance(play, stage->scene.now_us);
            nf_stage_draw(ui, stage);
        }
        const int64_t own_us = busy_us() - busy_before_us;
        nf_canvas_present(ui->canvas);
        if (frame >= 0) {
            NF_PUSH(times.own, (double)own_us / NF_MS);
            NF_PUSH(times.whole, (double)(nf_wall_us() - began_us) / NF_MS);
        }
    }
    free(script.items);
    return times;
}

static void time_play(nf_canvas *canvas, int notes, const char *skin_name, double blank_ms)
{
    nf_settings settings;
    nf_settings_reset(&settings);
    nf_skin *skin = skin_name ? nf_skin_load(skin_name, NULL, NULL) : NULL;
    nf_chart chart = steady_chart(notes);
    const nf_terms terms = nf_terms_default();
    const nf_summary summary = nf_summarize(&chart);
    const nf_keymap keymap = nf_keymap_from_settings(&settings, &chart);
    nf_play play = nf_play_start(&chart, &terms);
    nf_field *field = nf_field_create(&chart, true);
    nf_stage stage = {.scene = {.play = &play, .field = field, .keymap = &keymap, .speed = 1},
                      .settings = &settings,
                      .summary = &summary};
    nf_ui ui = {.canvas = canvas, .skin = skin};
    nf_ui_begin(&ui, 0);
    nf_stage_warm(&ui, &stage);
    costs times = run_frames(&ui, &stage, &play);
    const double median = percentile(&times.whole, 50);
    printf("  %-9s %7d notes: median %.2f ms, %.1f times a blank frame; p99 %.2f; our own CPU time "
           "%.3f\n",
           skin_name ? skin_name : "no dancer", notes, median, median / blank_ms,
           percentile(&times.whole, 99), percentile(&times.own, 50));
    free(times.whole.items);
    free(times.own.items);
    nf_field_destroy(field);
    nf_play_free(&play);
    nf_chart_free(&chart);
    nf_skin_destroy(skin);
}

static void time_renderer(const char *name)
{
    nf_window *window = nf_window_open(false, false, NULL);
    assert_non_null(window);
    nf_canvas *canvas = nf_window_canvas(window);
    costs blank = run_frames(&(nf_ui){.canvas = canvas}, NULL, NULL);
    const double blank_ms = percentile(&blank.whole, 50);
    printf("frames by %s: a blank one takes %.2f ms\n", name, blank_ms);
    time_play(canvas, 1000, NULL, blank_ms);
    time_play(canvas, 1000, NF_DEFAULT_SKIN, blank_ms);
    time_play(canvas, NF_MAX_NOTES, NF_DEFAULT_SKIN, blank_ms);
    time_play(canvas, 1000, "arrows", blank_ms);
    free(blank.whole.items);
    free(blank.own.items);
    nf_window_close(window);
}

void time_frames(void)
{
    start_desktop();
    time_renderer("SDL's software renderer");
    use_opengl();
    time_renderer("OpenGL");
}
