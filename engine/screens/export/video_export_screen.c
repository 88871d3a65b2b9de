#include "screens/export/video_export_screen.h"

#include "base/utf8.h"
#include "os/file.h"
#include "os/job.h"
#include "os/path.h"
#include "screens/app/song_progress.h"
#include "screens/export/video_export.h"
#include "ui/widgets.h"

enum { WIDTH = 1280, HEIGHT = 720, FPS = 60 };
#define LEAD_IN_US (2 * NF_SECOND)
#define ESTIMATE_AFTER_US NF_SECOND // Any sooner, the time left would be a wild guess.

typedef struct export_screen {
    nf_app *app;
    nf_job *job;      // NULL once the video is saved.
    int64_t began_us; // When the first frame was seen to be done; 0 until then.
    // The job reads these while it runs.
    const nf_loaded_chart *loaded;
    const nf_play *play;
    nf_settings settings;
    char *folder;
    // It owns these.
    nf_progress loading;
    char *path;
    bool is_saved;
} export_screen;

static char *choose_path(const export_screen *screen)
{
    enum { MAX_LEVEL_BYTES = 60 }; // With the longest title, this leaves room in a name of 255.
    const nf_chart *chart = screen->play->chart;
    const char *difficulty = nf_chart_text(chart, NF_DIFFICULTY);
    char *title = nf_file_name_from(nf_chart_text(chart, NF_TITLE));
    char *level = nf_file_name_from(difficulty);
    level[nf_utf8_fit(level, MAX_LEVEL_BYTES)] = '\0';
    char *stem =
        nf_string_printf("%s%s%s %s", title, *difficulty ? " - " : "", *difficulty ? level : "",
                         nf_format_accuracy(nf_play_accuracy(screen->play)).text);
    *strrchr(stem, '%') = '\0'; // Shells and browsers both give it a meaning.
    char *path = nf_unused_path(screen->folder, stem, ".mp4");
    free(stem);
    free(level);
    free(title);
    return path;
}

// The results may be of a saved play, whose chart has no sound or background, so it loads its own.
static void export_video(void *context, nf_progress *progress, nf_problems *problems)
{
    export_screen *screen = context;
    nf_loaded_chart own = {.request = screen->loaded->request,
                           .path = screen->loaded->path,
                           .chart = screen->play->chart,
                           .chart_path = screen->loaded->chart_path};
    own.request.options = screen->play->options;
    nf_play_request_follow(&own.request, &screen->settings);
    screen->path = choose_path(screen);
    const nf_video_export_spec spec = {
        {&own, &screen->play->inputs, &screen->settings, NULL, WIDTH, HEIGHT},
        screen->path,
        nf_video_range_of(screen->play, LEAD_IN_US),
        FPS};
    nf_load_background(&own, &screen->loading, problems);
    screen->is_saved = nf_load_sound(&own, false, &screen->loading, problems) &&
                       !progress->cancelled && nf_folder_create(screen->folder, problems) &&
                       nf_video_export(&spec, progress, problems);
    nf_song_audio_free(&own.audio);
    nf_background_media_free(&own.media);
}

static void cancel(export_screen *screen)
{
    screen->loading.cancelled = true;
    nf_job_cancel(screen->job);
}

static void on_event(void *state, const nf_event *event)
{
    export_screen *screen = state;
    if (screen->job && event->action == NF_ACTION_BACK) {
        cancel(screen);
    } else if (!screen->job &&
               (event->action == NF_ACTION_BACK || event->action == NF_ACTION_CONFIRM)) {
        nf_app_leave(screen->app);
    }
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    export_screen *screen = state;
    if (nf_job_is_done(screen->job)) {
        nf_job_finish(&screen->job, nf_app_problems(screen->app));
        if (!screen->is_saved) {
            nf_app_leave(screen->app);
        }
    }
    if (screen->job && !screen->began_us && nf_job_progress(screen->job)->done > 0) {
        screen->began_us = wall_us;
    }
    return (nf_screen_needs){.activity = screen->job ? NF_WAITING : NF_IDLE,
                             .blocks_screen_saver = screen->job != NULL,
                             .art_area = nf_song_progress_art_area(nf_app_ui(screen->app))};
}

static void draw_progress(const export_screen *screen, nf_ui *ui)
{
    const float done = nf_progress_fraction(nf_job_progress(screen->job));
    const int64_t spent_us = ui->now_us - screen->began_us;
    char detail[64] = "";
    if (screen->began_us && spent_us > ESTIMATE_AFTER_US) {
        const int64_t left_us = llround((double)spent_us * (1 - done) / done) + NF_SECOND;
        snprintf(detail, sizeof detail, "%.0f%% · %s left", floorf(done * 100),
                 nf_format_duration(left_us).text);
    }
    nf_draw_song_progress(nf_app_art(screen->app), ui, "Making a video", detail, done);
}

static void draw_saved(const export_screen *screen, nf_ui *ui)
{
    const nf_hint hints[] = {NF_HINT(BACK, "Back to the results")};
    nf_rect page = nf_page(ui);
    nf_footer(ui, &page, hints, NF_COUNT(hints));
    nf_rect card = nf_rect_centred(nf_cut_bottom(&page, 208), 680, 208);
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_PANEL);
    card = nf_rect_inset(card, 32, 26);
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 40), nf_with_color(NF_TITLE_TEXT, NF_GREEN),
                   "Your video is ready");
    nf_cut_top(&card, 14);
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 30), NF_HEADING_TEXT, nf_path_name(screen->path));
    nf_cut_top(&card, 8);
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 20), NF_LABEL_TEXT, "In the folder");
    nf_canvas_paragraph(ui->canvas, card, NF_NOTE_TEXT, screen->folder);
}

static void draw(const void *state, nf_ui *ui)
{
    const export_screen *screen = state;
    if (screen->job) {
        draw_progress(screen, ui);
    } else if (screen->is_saved) {
        draw_saved(screen, ui);
    }
}

static void close_screen(void *state)
{
    export_screen *screen = state;
    cancel(screen);
    nf_job_abort(&screen->job);
    free(screen->folder);
    free(screen->path);
    free(screen);
}

nf_screen nf_video_export_screen(nf_app *app, const nf_loaded_chart *loaded, const nf_play *play)
{
    static const nf_screen_type type = {"video", on_event,     update,
                                        draw,    close_screen, .context = NF_CONTEXT_DIALOG};
    export_screen *screen = NF_NEW(export_screen);
    screen->app = app;
    screen->loaded = loaded;
    screen->play = play;
    screen->settings = *nf_app_settings(app);
    screen->folder = nf_path_join(nf_app_home(app), "videos");
    screen->job = nf_job_start(export_video, screen, NF_JOB_NORMAL);
    nf_mixer_stop(nf_app_sound(app)->mixer, 200 * NF_MS);
    return (nf_screen){&type, screen};
}
