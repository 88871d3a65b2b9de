// Waits for the two charts and the song to load.
#include "screens/versus/duel.h"

#include "screens/app/song_progress.h"
#include "screens/play_flow.h"

#define PATIENCE_US (150 * NF_MS) // A shorter load shows nothing.

typedef struct loading {
    nf_app *app;
    nf_job *job;
    int64_t opened_us;
    // The job owns these while it runs.
    nf_play_request request;
    nf_duel *duel;
    bool is_loaded;
} loading;

static void load(void *context, nf_progress *progress, nf_problems *problems)
{
    loading *screen = context;
    screen->is_loaded = nf_duel_load(screen->duel, &screen->request, progress, problems);
}

static void on_event(void *state, const nf_event *event)
{
    if (event->action == NF_ACTION_BACK) {
        nf_job_cancel(((loading *)state)->job);
    }
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    loading *screen = state;
    nf_app *app = screen->app;
    const int64_t waited_us = wall_us - screen->opened_us;
    const bool is_device_ready =
        waited_us >= NF_AUDIO_DEADLINE_US || !nf_audio_device_is_pending(nf_app_sound(app)->device);
    if (nf_job_is_done(screen->job) && is_device_ready) {
        if (nf_job_finish(&screen->job, nf_app_problems(app)) && screen->is_loaded) {
            nf_app_replace(app, nf_duel_play_screen(screen->duel));
            screen->duel = NULL;
        } else {
            nf_app_leave(app);
        }
    }
    return (nf_screen_needs){NF_WAITING, .keeps_wallpaper = true};
}

static void draw(const void *state, nf_ui *ui)
{
    const loading *screen = state;
    if (ui->now_us - screen->opened_us >= PATIENCE_US) {
        nf_draw_song_progress(nf_app_art(screen->app), ui, "Loading", "",
                              nf_progress_fraction(nf_job_progress(screen->job)));
    }
}

static void close_screen(void *state)
{
    loading *screen = state;
    nf_job_abort(&screen->job);
    nf_duel_free(screen->duel);
    free(screen);
}

nf_screen nf_duel_loading_screen(nf_versus *versus)
{
    static const nf_screen_type type = {
        "side-by-side-loading", on_event, update, draw, close_screen, .context = NF_CONTEXT_DIALOG};
    nf_app *app = versus->app;
    const nf_settings *settings = &versus->sides[0].settings;
    loading *screen = NF_NEW(loading);
    *screen = (loading){app, .opened_us = nf_app_now(app),
                        .request = nf_play_request_of(NULL, NULL, settings, nf_app_now(app)),
                        .duel = nf_duel_create(versus)};
    screen->request.options.rate = nf_versus_rate(versus);
    nf_play_request_follow(&screen->request, settings);
    nf_mixer_stop(nf_app_sound(app)->mixer, 100 * NF_MS);
    screen->job = nf_job_start(load, screen, NF_JOB_NORMAL);
    return (nf_screen){&type, screen};
}
