#include "screens/play_flow.h"

#include "base/random.h"
#include "screens/app/song_progress.h"
#include "screens/loading/chart_loader.h"

#define WAKING_US NF_AUDIO_DEADLINE_US
// The progress bar is hidden for a short load, where it would only flicker.
#define PATIENCE_US (150 * NF_MS)

typedef struct loading_screen {
    nf_app *app;
    nf_problems *problems;
    nf_sound_service *sound;
    nf_art_service *art;

    nf_chart_loader *loader;
    bool is_last; // The game was started for this play alone.
    int64_t opened_us;
} loading_screen;

uint64_t nf_new_seed(int64_t wall_us)
{
    return nf_random_next(&(nf_random){(uint64_t)wall_us});
}

nf_play_request nf_play_request_of(const char *path, const char *chart, const nf_settings *settings,
                                   int64_t wall_us)
{
    nf_play_request request = {.path = path,
                               .chart = chart,
                               .options = nf_play_options_default(),
                               .ruleset = settings->ruleset};
    request.options.rate = settings->values[NF_SET_RATE];
    request.options.modifiers = nf_settings_modifiers(settings);
    request.options.seed = nf_new_seed(wall_us);
    return request;
}

static void on_event(void *state, const nf_event *event)
{
    loading_screen *screen = state;
    if (event->action == NF_ACTION_BACK) {
        nf_chart_loader_cancel(screen->loader);
    }
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    loading_screen *screen = state;
    nf_app *app = screen->app;
    // A device that came back in the lead-in would pause the song before it had begun.
    const bool awaits_device = nf_audio_device_is_pending(screen->sound->device) &&
                               wall_us - screen->opened_us < WAKING_US;
    if (nf_chart_loader_is_done(screen->loader) && !awaits_device) {
        nf_screen play =
            nf_play_screen(app, nf_chart_loader_finish(screen->loader, screen->problems));
        screen->loader = NULL;
        screen->is_last = screen->is_last && !play.type;
        nf_app_replace(app, play);
    }
    return (nf_screen_needs){NF_WAITING, .art_area = nf_song_progress_art_area(nf_app_ui(app)),
                             .keeps_wallpaper = wall_us - screen->opened_us < PATIENCE_US};
}

static void draw(const void *state, nf_ui *ui)
{
    const loading_screen *screen = state;
    const nf_progress *progress = nf_chart_loader_progress(screen->loader);
    char count[48] = "";
    if (progress->total) {
        snprintf(count, sizeof count, "%zu of %zu", (size_t)progress->done,
                 (size_t)progress->total);
    }
    if (ui->now_us - screen->opened_us >= PATIENCE_US) {
        nf_draw_song_progress(screen->art, ui, progress->total ? "Loading sounds" : "Loading",
                              count, nf_progress_fraction(progress));
    }
}

static void close_screen(void *state)
{
    loading_screen *screen = state;
    nf_chart_loader_destroy(screen->loader);
    if (screen->is_last) {
        nf_app_set_failed(screen->app);
    }
    free(screen);
}

nf_screen nf_loading_screen(nf_app *app, const nf_play_request *request, nf_loaded_chart *chart)
{
    static const nf_screen_type type = {"loading", on_event,     update,
                                        draw,      close_screen, .context = NF_CONTEXT_DIALOG};
    loading_screen *screen = NF_NEW(loading_screen);
    nf_play_request amended = *request;
    nf_play_request_follow(&amended, nf_app_settings(app));
    if (chart) {
        nf_play_request_follow(&chart->request, nf_app_settings(app));
    }
    *screen = (loading_screen){.app = app,
                               .problems = nf_app_problems(app),
                               .sound = nf_app_sound(app),
                               .art = nf_app_art(app),
                               .loader = nf_chart_loader_start(&amended, chart, false),
                               .is_last = !nf_app_has_screens(app),
                               .opened_us = nf_app_now(app)};
    nf_art_service_choose(screen->art, chart ? chart->chart_path : request->path, 0,
                          screen->opened_us);
    nf_mixer_stop(screen->sound->mixer, 100 * NF_MS);
    return (nf_screen){&type, screen};
}
