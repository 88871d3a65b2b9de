// Opening and closing the app, its services, and its stack of screens.
#include "screens/app/app_internal.h"

#include "os/path.h"

#include <stdlib.h>

nf_app *nf_app_open(nf_app_options options, nf_problems *problems)
{
    nf_app *app = NF_NEW(nf_app);
    app->clock = options.clock;
    app->home = nf_player_folder();
    nf_settings_service_open(&app->settings, app->home, options.speed, options.fps, problems);
    const nf_settings *settings = &app->settings.current;
    nf_library_service_open(&app->library, app->home, problems);
    app->library.scanner = options.loads_library ? nf_scanner_start(app->home) : NULL;
    app->window = nf_window_open(settings->values[NF_SET_FULLSCREEN],
                                 settings->values[NF_SET_VSYNC], problems);
    if (!app->window) {
        nf_library_service_close(&app->library, problems);
        nf_settings_service_close(&app->settings, problems);
        free(app->home);
        free(app);
        return NULL;
    }
    app->scores = nf_score_service_open(app->home);
    app->online = nf_online_service_open(app->home);
    app->art = nf_art_service_open();
    nf_skin_installer_open(&app->skin_installer, app->settings.current.skin);
    app->ui.canvas = nf_window_canvas(app->window);
    nf_ui_begin(&app->ui, nf_app_now(app)); // The first update already needs the size.
    nf_sound_service_open(&app->sound, app->home, settings, &app->clock, problems);
    nf_problems_move(problems, &app->problems); // From here on they show in the window as well.
    nf_app_apply_settings(app);
    return app;
}

bool nf_app_close(nf_app *app)
{
    while (app->screens.count > 0) {
        nf_app_close_top_screen(app);
    }
    nf_skin_installer_close(&app->skin_installer);
    nf_arrangement_saver_close(&app->arrangement_saver, &app->problems);
    nf_app_select_song(app, NULL, NULL); // Saves the last song's offsets.
    nf_library_service_close(&app->library, &app->problems);
    nf_online_service_close(app->online, &app->problems);
    nf_art_service_close(app->art);
    nf_skin_manager_free(&app->skin_manager);
    app->failed |= !nf_score_service_close(app->scores, &app->problems);
    nf_settings_service_close(&app->settings, &app->problems);
    nf_problems_print(&app->problems);
    nf_problems_clear(&app->problems);
    if (nf_sound_service_close(&app->sound)) {
        nf_window_close(app->window);
    }
    const bool ok = !app->failed;
    free(app->screens.items);
    free(app->home);
    free(app);
    return ok;
}

// ---- Services

nf_settings *nf_app_settings(nf_app *app)
{
    return &app->settings.current;
}

nf_problems *nf_app_problems(nf_app *app)
{
    return &app->problems;
}

nf_sound_service *nf_app_sound(nf_app *app)
{
    return &app->sound;
}

nf_library_service *nf_app_library(nf_app *app)
{
    return &app->library;
}

nf_score_service *nf_app_scores(nf_app *app)
{
    return app->scores;
}

nf_online_service *nf_app_online(nf_app *app)
{
    return app->online;
}

nf_art_service *nf_app_art(nf_app *app)
{
    return app->art;
}

nf_window *nf_app_window(nf_app *app)
{
    return app->window;
}

nf_ui *nf_app_ui(nf_app *app)
{
    return &app->ui;
}

const char *nf_app_home(const nf_app *app)
{
    return app->home;
}

bool nf_app_has_manual_clock(const nf_app *app)
{
    return app->clock.is_manual;
}

int64_t nf_app_now(const nf_app *app)
{
    return nf_clock_now(&app->clock);
}

void nf_app_notify(nf_app *app, const char *format, ...)
{
    nf_text message = {0};
    va_list arguments;
    va_start(arguments, format);
    nf_text_vprintf(&message, format, arguments);
    va_end(arguments);
    nf_toasts_add(&app->toasts, &(nf_problem){.file = NF_NO_FILE, .message = message.items},
                  NF_ACCENT, nf_app_now(app));
    free(message.items);
}

nf_short_text nf_app_key_name(const nf_app *app, nf_action action)
{
    return nf_key_in_text(&app->ui.keys, action);
}

// ---- The stack of screens

void nf_app_push(nf_app *app, nf_screen screen)
{
    app->next_screen = screen;
}

void nf_app_replace(nf_app *app, nf_screen screen)
{
    app->next_screen = screen;
    app->leaving = true;
}

void nf_app_leave(nf_app *app)
{
    app->leaving = true;
}

bool nf_app_has_screens(const nf_app *app)
{
    return app->screens.count > 0;
}

void nf_app_request_redraw(nf_app *app)
{
    app->last_activity_us = nf_app_now(app);
}

void nf_app_set_failed(nf_app *app)
{
    app->failed = true;
}

void nf_app_close_top_screen(nf_app *app)
{
    const nf_screen top = app->screens.items[--app->screens.count];
    top.type->close(top.state);
}

bool nf_app_switch_screens(nf_app *app)
{
    if (!app->leaving && !app->next_screen.type) {
        return false;
    }
    if (app->leaving) {
        nf_app_close_top_screen(app);
    }
    if (app->next_screen.type) {
        NF_PUSH(app->screens, app->next_screen);
    }
    app->leaving = false;
    app->next_screen = (nf_screen){0};
    app->quitting = app->quitting || app->screens.count == 0;
    app->switched_us = app->last_activity_us = nf_app_now(app);
    nf_ui_clear_click_areas(&app->ui);
    nf_app_apply_scale(app);
    return true;
}
