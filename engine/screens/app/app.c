#include "screens/app/app.h"

#include "os/clock.h"
#include "os/path.h"

#define SWITCH_FADE_US (160 * NF_MS)
#define SETTLE_US (500 * NF_MS)       // After any input, what it set moving has stopped by now.
#define UNATTENDED_US (3 * NF_SECOND) // Out of focus for this long, the sound device is let go.
#define IDLE_FRAME_US (100 * NF_MS)   // Often enough to notice a device come or go.

#define IDLE_REDRAW_US (3 * NF_SECOND) // In case something has changed with nobody saying so.

// ---- Screens

void nf_app_request_redraw(nf_app *app)
{
    app->stirred_us = nf_wall_us();
}

void nf_app_push(nf_app *app, nf_screen screen)
{
    app->arriving = screen;
}

void nf_app_replace(nf_app *app, nf_screen screen)
{
    app->arriving = screen;
    app->leaving = true;
}

void nf_app_leave(nf_app *app)
{
    app->leaving = true;
}

static void close_top_screen(nf_app *app)
{
    nf_screen top = app->screens.items[--app->screens.count];
    top.type->close(top.state);
}

// Returns whether there was a switch to make.
static bool switch_screens(nf_app *app)
{
    if (!app->leaving && !app->arriving.type) {
        return false;
    }
    if (app->leaving) {
        close_top_screen(app);
    }
    if (app->arriving.type) {
        NF_PUSH(app->screens, app->arriving);
    }
    app->leaving = false;
    app->arriving = (nf_screen){0};
    app->quitting = app->quitting || app->screens.count == 0;
    app->switched_us = app->stirred_us = nf_wall_us();
    nf_ui_clear_click_areas(&app->ui);
    return true;
}

static nf_menu_sound_kind menu_sound_for(const nf_app *app, const nf_event *event)
{
    const bool moves = nf_event_list_step(event, 1) ||
                       nf_event_step(event, SDLK_LEFT, SDLK_RIGHT) ||
                       nf_event_is_key(event, SDLK_TAB) || event->type == NF_EVENT_CLICK;
    return app->arriving.type ? NF_MENU_SOUND_ENTER
           : app->leaving     ? NF_MENU_SOUND_BACK
           : moves            ? NF_MENU_SOUND_MOVE
                              : NF_NO_MENU_SOUND;
}

static void deliver(nf_app *app, const nf_event *event)
{
    NF_LAST(app->screens).type->event(NF_LAST(app->screens).state, event);
    const nf_menu_sound_kind menu_sound = menu_sound_for(app, event);
    if (menu_sound != NF_NO_MENU_SOUND && !app->wants_quiet) {
        nf_mixer_play_menu_sound(app->mixer, menu_sound, nf_app_gain(app, NF_SET_MENU_VOLUME));
    }
    switch_screens(app);
}

static void dispatch(nf_app *app, nf_event *event)
{
    app->stirred_us = event->wall_us;
    if (event->type == NF_EVENT_QUIT) {
        app->quitting = true;
    } else if (event->type == NF_EVENT_AUDIO_REMOVED) {
        nf_audio_device_on_removed(app->device);
    } else if (event->type == NF_EVENT_PAD_ADDED) {
        nf_app_notify(app, "%s is connected", *event->text ? event->text : "A pad");
    } else if (event->type == NF_EVENT_DROP) {
        nf_app_add_to_library(app, event->path);
    } else if (nf_event_is_press(event, SDLK_F11)) {
        const nf_setting which = event->shift ? NF_SET_DIAGNOSTICS : NF_SET_FULLSCREEN;
        nf_settings_set(&app->settings, which, !app->settings.values[which]);
    } else if (nf_ui_route(&app->ui, event)) {
        deliver(app, event);
    }
}

// ---- The frame

static bool is_unattended(const nf_app *app, int64_t now_us)
{
    return !nf_window_has_focus(app->window) && app->pace == NF_IDLE &&
           !nf_mixer_stream(app->mixer) && now_us - app->stirred_us > UNATTENDED_US;
}

static void watch_audio(nf_app *app, int64_t now_us)
{
    nf_audio_device_set_suspended(app->device, is_unattended(app, now_us));
    const nf_audio_device_change news = nf_audio_device_poll(app->device, app->pace != NF_PLAYING);
    if (news == NF_AUDIO_DEVICE_LOST) {
        nf_warn(&app->problems, NULL, "the sound device stopped; reopening it");
    }
    if (news != NF_AUDIO_DEVICE_UNCHANGED) {
        dispatch(app, &(nf_event){.type = news == NF_AUDIO_DEVICE_BACK ? NF_EVENT_AUDIO_BACK
                                                                       : NF_EVENT_AUDIO_LOST,
                                  .wall_us = nf_wall_us()});
    }
    nf_mixer_free_finished(app->mixer);
}

void nf_app_notify(nf_app *app, const char *format, ...)
{
    nf_text news = {0};
    va_list arguments;
    va_start(arguments, format);
    nf_text_vprintf(&news, format, arguments);
    va_end(arguments);
    nf_toasts_add(&app->toasts, &(nf_problem){.file = NF_NO_FILE, .message = news.items}, NF_ACCENT,
                  nf_wall_us());
    free(news.items);
}

static void show_problems(nf_app *app, int64_t now_us)
{
    nf_settings_file_poll(app->settings_file, &app->problems);
    const nf_problem *worst = nf_problems_worst(&app->problems);
    if (!worst) {
        return;
    }
    // One mistake in a chart can bring a hundred in its train; the terminal gets them all.
    NF_EACH (const nf_problem, problem, app->problems.list) {
        if (problem == worst || problem->line == 0) {
            nf_toasts_add(&app->toasts, problem, problem->severity == NF_ERROR ? NF_RED : NF_GOLD,
                          now_us);
        }
    }
    nf_problems_print(&app->problems);
    nf_problems_clear(&app->problems);
}

static void draw(nf_app *app, int64_t now_us)
{
    nf_ui *ui = &app->ui;
    nf_ui_begin(ui, now_us);
    NF_LAST(app->screens).type->draw(NF_LAST(app->screens).state, ui);
    nf_canvas_fill(
        ui->canvas, ui->bounds,
        nf_faded(NF_BACKDROP,
                 ui->reduce_motion ? 0 : 1 - nf_ease(now_us - app->switched_us, SWITCH_FADE_US)));
    nf_toasts_draw(&app->toasts, ui, app->toast_margin);
    if (app->settings.values[NF_SET_DIAGNOSTICS]) {
        nf_diagnostics_draw(&app->diagnostics, ui,
                            (nf_system_status){nf_mixer_dropouts(app->mixer),
                                               (int)app->settings.values[NF_SET_AUDIO_BUFFER],
                                               *nf_audio_device_name(app->device) != '\0',
                                               nf_window_has_gpu(app->window),
                                               nf_window_key_source(app->window)});
    }
    nf_canvas_present(ui->canvas);
    nf_diagnostics_record(&app->diagnostics, now_us, nf_wall_us() - now_us,
                          app->pace >= NF_ANIMATING);
    app->drawn_us = now_us;
}

// With a GPU, frames between refreshes are cheap, and they cut the picture's lag. On the CPU they
// would starve the sound.
static int64_t frame_period_us(const nf_app *app, nf_activity pace)
{
    int refresh = nf_window_refresh_rate(app->window);
    int automatic = nf_window_has_gpu(app->window) ? refresh * NF_MAX(1, 480 / refresh) : refresh;
    int chosen = (int)app->settings.values[NF_SET_FRAME_LIMIT];
    int limit = chosen ? NF_MAX(chosen, NF_MIN_FPS) : automatic;
    return NF_SECOND / (pace < NF_ANIMATING ? NF_MIN(limit, refresh) : limit);
}

static bool is_idle(const nf_app *app, int64_t now_us)
{
    return app->pace == NF_IDLE && now_us - app->stirred_us > SETTLE_US &&
           !nf_toasts_showing(&app->toasts, now_us - 2 * IDLE_FRAME_US);
}

// Handles events until the next frame is due. An idle screen sleeps longer, but wakes for input.
static void wait_for_frame(nf_app *app)
{
    const int64_t due_us = app->frame_due_us;
    int64_t until_us = is_idle(app, due_us) ? due_us + IDLE_FRAME_US : due_us;
    for (nf_event event; !app->quitting && nf_window_wait(app->window, until_us, &event);) {
        dispatch(app, &event);
        until_us = due_us;
    }
}

// A screen that has just arrived is updated too, before it is drawn.
static nf_activity update(nf_app *app, int64_t now_us)
{
    nf_activity pace = NF_IDLE;
    for (bool again = true; again && !app->quitting; again = switch_screens(app)) {
        app->wants_text = app->wants_quiet = false;
        app->toast_margin = 0;
        pace = NF_LAST(app->screens).type->update(NF_LAST(app->screens).state, now_us);
    }
    return pace == NF_IDLE && app->library.news.is_busy ? NF_WAITING : pace;
}

bool nf_app_frame(nf_app *app)
{
    // Events come first, so that a long frame cannot expire a note that was hit in time.
    wait_for_frame(app);
    const int64_t now_us = nf_wall_us();
    if (!app->quitting) {
        watch_audio(app, now_us);
        nf_app_follow_library(app, app->pace);
    }
    const nf_activity pace = update(app, now_us);
    app->stirred_us = pace != app->pace ? now_us : app->stirred_us;
    app->pace = pace;
    nf_app_apply_settings(app);
    show_problems(app, now_us);
    if (!app->quitting) {
        nf_window_set_fast_polling(app->window, app->pace >= NF_ANIMATING);
        nf_window_show_pointer(app->window, app->pace != NF_PLAYING || app->ui.pointing);
    }
    if (!app->quitting && (!is_idle(app, now_us) || now_us - app->drawn_us > IDLE_REDRAW_US) &&
        !nf_window_is_hidden(app->window)) {
        draw(app, now_us);
    }
    app->frame_due_us = NF_MAX(app->frame_due_us + frame_period_us(app, app->pace), now_us);
    return !app->quitting;
}

// ---- Life cycle

nf_app *nf_app_open(nf_overrides overrides, nf_problems *problems)
{
    nf_app *app = NF_NEW(nf_app);
    app->home = nf_player_folder();
    app->settings_file = nf_settings_file_open(app->home, &app->stored, problems);
    app->settings = app->stored;
    double *values = app->settings.values;
    values[NF_SET_SPEED] = overrides.speed ? overrides.speed : values[NF_SET_SPEED];
    values[NF_SET_FRAME_LIMIT] = overrides.fps ? overrides.fps : values[NF_SET_FRAME_LIMIT];
    app->applied = app->settings;
    app->window = nf_window_open(values[NF_SET_FULLSCREEN], values[NF_SET_VSYNC], problems);
    if (!app->window) {
        nf_settings_file_close(app->settings_file, problems);
        free(app->home);
        free(app);
        return NULL;
    }
    app->library_db = nf_library_db_open(app->home, problems);
    app->scores = nf_scores_open(app->home, problems);
    app->loudness_cache = nf_loudness_cache_start(app->home);
    app->ui.canvas = nf_window_canvas(app->window);
    nf_ui_begin(&app->ui, nf_wall_us()); // The first update already wants to know the size.
    app->volume = NF_SET_MUSIC_VOLUME;
    app->mixer = nf_mixer_create();
    app->device = nf_audio_device_open(app->mixer, app->settings.audio_device,
                                       (int)values[NF_SET_AUDIO_BUFFER], problems);
    app->problems = *problems; // From here on they are shown in the window as well.
    *problems = (nf_problems){0};
    nf_app_apply_settings(app);
    return app;
}

void nf_app_begin(nf_app *app, nf_screen first)
{
    nf_app_push(app, first);
    app->failed = app->quitting = !switch_screens(app);
    app->pace = NF_WAITING;
    app->frame_due_us = nf_wall_us();
}

bool nf_app_run(nf_app *app, nf_screen first)
{
    nf_app_begin(app, first);
    while (nf_app_frame(app)) {
    }
    return nf_app_close(app);
}

bool nf_app_close(nf_app *app)
{
    while (app->screens.count > 0) {
        close_top_screen(app);
    }
    nf_app_close_library(app);
    nf_skin_manager_free(&app->skin_manager);
    nf_loudness_cache_stop(app->loudness_cache);
    nf_scores_close(app->scores);
    nf_settings_file_close(app->settings_file, &app->problems);
    nf_problems_print(&app->problems);
    nf_problems_clear(&app->problems);
    if (nf_audio_device_close(app->device)) {
        nf_mixer_destroy(app->mixer);
        nf_window_close(app->window);
    }
    bool ok = !app->failed;
    free(app->screens.items);
    free(app->home);
    free(app);
    return ok;
}
