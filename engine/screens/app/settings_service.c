// Putting the settings into effect, whichever screen has changed them.
#include "screens/app/app.h"

#include "os/clock.h"

// Squared, for even steps.
float nf_app_gain(const nf_app *app, nf_setting volume)
{
    const double *values = app->settings.values;
    const double share = values[NF_SET_MASTER_VOLUME] / 100 * values[volume] / 100;
    return (float)(share * share);
}

void nf_app_apply_settings(nf_app *app)
{
    const double *values = app->settings.values;
    const float level =
        values[NF_SET_EVEN_LOUDNESS] ? nf_loudness_cache_gain(app->loudness_cache) : 1;
    nf_mixer_set_gain(app->mixer, nf_app_gain(app, app->volume) * level);
    nf_mixer_set_tick_gain(app->mixer, nf_app_gain(app, NF_SET_TICK_VOLUME));
    app->ui.reduce_motion = values[NF_SET_REDUCE_MOTION];
    nf_window_set_text_input(app->window, app->wants_text);
    nf_app_store_offsets(app);
    nf_app_follow_device(app);
    nf_audio_device_select(app->device, app->settings.audio_device,
                           (int)values[NF_SET_AUDIO_BUFFER]);
    nf_window_set_mode(app->window, values[NF_SET_FULLSCREEN], values[NF_SET_VSYNC]);
    if (nf_settings_copy_changes(&app->applied, &app->settings, &app->stored)) {
        app->applied = app->settings;
        nf_settings_file_save(app->settings_file, &app->stored);
    }
}

void nf_app_load_skin(nf_app *app)
{
    const unsigned generation = app->skin_manager.generation;
    if (nf_skin_manager_update(&app->skin_manager, app->settings.skin, nf_wall_us(),
                               &app->problems)) {
        app->toasts = (nf_toasts){0}; // They may be of a mistake that is now mended.
        nf_app_notify(app, "Reloaded the skin");
    }
    app->ui.skin = app->skin_manager.skin;
    if (generation != app->skin_manager.generation) {
        nf_app_request_redraw(app);
    }
}

bool nf_app_speed_keys(nf_app *app, const nf_event *event)
{
    double step = nf_event_step(event, SDLK_F3, SDLK_F4) * (event->shift ? 0.01 : 0.1);
    if (step != 0) {
        nf_settings_set(&app->settings, NF_SET_SPEED, app->settings.values[NF_SET_SPEED] + step);
    }
    return step != 0;
}
