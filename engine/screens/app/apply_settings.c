// Puts the settings into effect, whichever screen has changed them.
#include "screens/app/app_internal.h"

void nf_app_apply_scale(nf_app *app)
{
    nf_ui *ui = &app->ui;
    const double percent = app->settings.current.values[NF_SET_UI_SCALE];
    ui->interface_scale.applies =
        app->screens.count > 0 && NF_LAST(app->screens).type->look != NF_LOOK_STAGE;
    ui->interface_scale.chosen = percent > 0 ? (float)fmax(percent, NF_MIN_UI_SCALE) / 100 : 0;
    ui->interface_scale.pixel_ratio = nf_window_pixel_ratio(app->window);
    nf_ui_measure(ui);
}

void nf_app_apply_settings(nf_app *app)
{
    const double *values = app->settings.current.values;
    const char *device = nf_audio_device_name(app->sound.device);
    if (nf_settings_service_select_device(&app->settings, app->library.preferences, device)) {
        nf_app_notify(app, "Now playing on %s, whose audio offset is %g\u00A0ms", device,
                      values[NF_SET_AUDIO_OFFSET]);
    }
    nf_settings_service_follow_buffer(&app->settings, app->library.preferences, app->sound.device);
    nf_sound_service_update(&app->sound);
    app->ui.reduce_motion = values[NF_SET_REDUCE_MOTION];
    nf_key_labels_update(&app->ui.keys, &app->settings.current.shortcuts);
    nf_window_set_text_input(app->window, app->needs.text_input);
    nf_window_set_mode(app->window, values[NF_SET_FULLSCREEN], values[NF_SET_VSYNC]);
    nf_app_apply_scale(app);
    nf_settings_service_update(&app->settings, app->library.preferences, &app->problems);
    nf_arrangement_saver_update(&app->arrangement_saver, &app->problems);
}

void nf_app_select_song(nf_app *app, const char *chart_path, const char *title)
{
    nf_settings_service_select_song(&app->settings, app->library.preferences, chart_path, title);
}

const nf_skin_manager *nf_app_load_skin(nf_app *app)
{
    nf_skin_manager *skins = &app->skin_manager;
    const unsigned generation = skins->generation;
    if (nf_skin_manager_update(skins, app->settings.current.skin, nf_app_now(app),
                               &app->problems)) {
        app->toasts = (nf_toasts){0}; // They may be about an error that is now fixed.
        nf_app_notify(app, "Reloaded the skin");
    }
    app->ui.skin = skins->skin;
    if (generation != skins->generation) {
        nf_app_request_redraw(app);
    }
    return skins;
}

void nf_app_arrange(nf_app *app, const nf_arrangement *arrangement, bool saves)
{
    nf_skin *skin = app->skin_manager.skin;
    if (skin) {
        nf_skin_set_arrangement(skin, arrangement);
    }
    if (skin && saves) {
        nf_arrangement_saver_add(&app->arrangement_saver, nf_skin_id(skin), arrangement);
    }
}

bool nf_app_speed_keys(nf_app *app, const nf_event *event)
{
    nf_settings *settings = &app->settings.current;
    const double step = 0.1 * nf_event_step(event, NF_ACTION_SLOWER, NF_ACTION_FASTER) +
                        0.01 * nf_event_step(event, NF_ACTION_SLOWER_FINE, NF_ACTION_FASTER_FINE);
    if (step != 0) {
        nf_settings_set(settings, NF_SET_SPEED, settings->values[NF_SET_SPEED] + step);
    }
    return step != 0;
}
