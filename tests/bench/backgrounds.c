// Frame times during play over a picture and over a video, in a real window.
#include "bench/bench.h"
#include "support/videos.h"

#include "files/skin_folder.h"
#include "judge/autoplay.h"
#include "os/clock.h"
#include "ui/background.h"

#include <time.h>

#define WARM_UP_US NF_SECOND
#define LENGTH_US (10 * NF_SECOND)

// The song runs in real time, so that the decoder works as hard as it does in play.
static void run_frames(nf_ui *ui, nf_stage *stage, nf_play *play, const char *name)
{
    nf_inputs script = nf_autoplay(play->chart, &play->options);
    measurements times = {0};
    size_t next = 0;
    clock_t cpu_before = clock();
    const int64_t start_us = nf_wall_us();
    for (int64_t now_us = 0; now_us < WARM_UP_US + LENGTH_US;) {
        stage->scene.now_us = now_us;
        next = nf_play_feed(play, &script, next, now_us);
        nf_play_advance(play, now_us);
        nf_background_update(ui, stage, NULL);
        nf_background_skip_clear(ui, stage->background);
        nf_ui_begin(ui, 0);
        nf_stage_draw(ui, stage);
        nf_canvas_present(ui->canvas);
        now_us = nf_wall_us() - start_us;
        if (stage->scene.now_us < WARM_UP_US) {
            cpu_before = clock();
        } else {
            NF_PUSH(times, (double)(now_us - stage->scene.now_us) / NF_MS);
        }
    }
    const double frames = (double)times.count;
    const double cpu_ms = (double)(clock() - cpu_before) * 1000 / CLOCKS_PER_SEC;
    printf("  over %s: median %.2f ms, mean %.2f, p99 %.2f; CPU time of all threads %.2f\n", name,
           percentile(&times, 50), (double)LENGTH_US / NF_MS / frames, percentile(&times, 99),
           cpu_ms / frames);
    free(times.items);
    free(script.items);
}

void time_play_over(nf_canvas *canvas, const char *skin_name, const char *name, const char *members)
{
    nf_settings settings;
    nf_settings_reset(&settings);
    nf_chart named = chart_from(members);
    nf_background_media media =
        nf_background_media_load(&named, "c.json", true, &(nf_progress){0}, NULL);
    nf_skin *skin = nf_skin_load(skin_name, NULL, NULL);
    nf_chart chart = steady_chart(1000);
    const nf_play_options options = nf_play_options_default();
    const nf_summary summary = nf_summarize(&chart);
    const nf_keymap keymap = nf_keymap_from_settings(&settings, &chart);
    nf_play play = nf_play_start(&chart, &options);
    nf_note_field *field = nf_note_field_create(&chart, true);
    nf_stage stage = {.scene = {.play = &play, .field = field, .keymap = &keymap, .speed = 1},
                      .settings = &settings,
                      .summary = &summary,
                      .background = nf_background_create(&media, false)};
    nf_ui ui = {.canvas = canvas, .skin = skin};
    nf_ui_begin(&ui, 0);
    nf_stage_preload(&ui, &stage);
    run_frames(&ui, &stage, &play, name);
    nf_background_destroy(stage.background);
    nf_background_media_free(&media);
    nf_note_field_destroy(field);
    nf_play_free(&play);
    nf_chart_free(&chart);
    nf_chart_free(&named);
    nf_skin_destroy(skin);
}

void time_backgrounds_on(nf_canvas *canvas)
{
    if (!exists("v.mp4")) {
        write_busy_picture("b.jpg");
        write_busy_video("v.mp4", (WARM_UP_US + LENGTH_US) / NF_SECOND);
    }
    time_play_over(canvas, NF_DEFAULT_SKIN, "nothing", "'notes': []");
    time_play_over(canvas, NF_DEFAULT_SKIN, "a picture", "'notes': [], 'background': 'b.jpg'");
    time_play_over(canvas, NF_DEFAULT_SKIN, "a 720p video", "'notes': [], 'video': 'v.mp4'");
}
