// Frame times during play, in a real window.
#include "bench/bench.h"
#include "support/desktop.h"

#include "files/skin_folder.h"
#include "judge/autoplay.h"
#include "os/clock.h"
#include "platform/window.h"
#include "ui/stage.h"

enum { FRAMES = 4800, FPS = 240 };

typedef struct costs {
    measurements whole,
        own; // In milliseconds. `own` is the CPU time before the frame is presented.
} costs;

// The machine's speed varies, so the four kinds of frame are interleaved, TURN frames at a time.
enum { BLANK, PLAIN, SKINNED, HALVES, KINDS };
enum { TURN = 20 };

static void draw_halves(nf_ui *ui, const nf_stage *stage)
{
    nf_stage halves[] = {*stage, *stage};
    halves[0].half = NF_LEFT_SIDE;
    halves[1].half = NF_RIGHT_SIDE;
    nf_stage_draw_halves(ui, halves);
}

static void run_frames(nf_ui *ui, nf_stage *stage, nf_play *play, costs *times)
{
    const nf_skin *skin = ui->skin;
    nf_inputs script = nf_autoplay(play->chart, &play->options);
    size_t next = 0;
    for (int frame = -FPS; frame < FRAMES; frame++) {
        const int kind = (frame + FPS) / TURN % KINDS;
        ui->skin = kind >= SKINNED ? skin : NULL;
        const int64_t began_us = nf_wall_us();
        const int64_t cpu_before_us = thread_cpu_us();
        nf_ui_begin(ui, 0);
        if (kind != BLANK) {
            stage->scene.now_us = stage->summary->last_us / 2 + frame * NF_SECOND / FPS;
            next = nf_play_feed(play, &script, next, stage->scene.now_us);
            nf_play_advance(play, stage->scene.now_us);
            (kind == HALVES ? draw_halves : nf_stage_draw)(ui, stage);
        }
        const int64_t own_us = thread_cpu_us() - cpu_before_us;
        nf_canvas_present(ui->canvas);
        // Skips each turn's first two frames, which may wait for the previous turn's last.
        if (frame >= 0 && frame % TURN > 1) {
            NF_PUSH(times[kind].own, (double)own_us / NF_MS);
            NF_PUSH(times[kind].whole, (double)(nf_wall_us() - began_us) / NF_MS);
        }
    }
    free(script.items);
}

static void time_play(nf_canvas *canvas, int notes, const char *skin_name)
{
    nf_settings settings;
    nf_settings_reset(&settings);
    nf_skin *skin = nf_skin_load(skin_name, NULL, NULL);
    nf_chart chart = steady_chart(notes);
    const nf_play_options options = nf_play_options_default();
    const nf_summary summary = nf_summarize(&chart);
    const nf_keymap keymap = nf_keymap_from_settings(&settings, &chart);
    nf_play play = nf_play_start(&chart, &options);
    nf_note_field *field = nf_note_field_create(&chart, true);
    nf_stage stage = {.scene = {.play = &play, .field = field, .keymap = &keymap, .speed = 1},
                      .settings = &settings,
                      .summary = &summary};
    nf_ui ui = {.canvas = canvas, .skin = skin};
    nf_ui_begin(&ui, 0);
    nf_stage_preload(&ui, &stage);
    costs times[KINDS] = {0};
    run_frames(&ui, &stage, &play, times);
    printf("  %-6s %7d notes: median %.2f ms, p99 %.2f, our own CPU time %.3f; with no skin %.2f; "
           "blank %.2f, and so %.1f times that\n",
           skin_name, notes, percentile(&times[SKINNED].whole, 50),
           percentile(&times[SKINNED].whole, 99), percentile(&times[SKINNED].own, 50),
           percentile(&times[PLAIN].whole, 50), percentile(&times[BLANK].whole, 50),
           percentile(&times[SKINNED].whole, 50) / percentile(&times[BLANK].whole, 50));
    printf("    side by side: median %.2f ms, p99 %.2f, our own CPU time %.3f, and so %.1f times "
           "one stage's\n",
           percentile(&times[HALVES].whole, 50), percentile(&times[HALVES].whole, 99),
           percentile(&times[HALVES].own, 50),
           percentile(&times[HALVES].own, 50) / percentile(&times[SKINNED].own, 50));
    for (int kind = 0; kind < KINDS; kind++) {
        free(times[kind].whole.items);
        free(times[kind].own.items);
    }
    nf_note_field_destroy(field);
    nf_play_free(&play);
    nf_chart_free(&chart);
    nf_skin_destroy(skin);
}

static void time_renderer(const char *name)
{
    nf_window *window = nf_window_open(false, false, NULL);
    assert_non_null(window);
    nf_canvas *canvas = nf_window_canvas(window);
    printf("frames by %s:\n", name);
    time_play(canvas, 1000, NF_DEFAULT_SKIN);
    time_play(canvas, NF_MAX_NOTES, NF_DEFAULT_SKIN);
    time_play(canvas, 1000, "arrows");
    time_backgrounds_on(canvas);
    nf_window_close(window);
}

void time_frames(void)
{
    start_desktop();
    time_renderer("SDL's software renderer");
    use_opengl();
    time_renderer("OpenGL");
}
