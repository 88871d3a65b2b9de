// The frame loop: handle events until the frame is due, update the top screen, and draw it.
#include "screens/app/app_internal.h"

#include "ui/lanes.h"

#define SWITCH_US (220 * NF_MS)
#define SWITCH_SLIDE 14.0F
#define ANIMATION_US (500 * NF_MS)       // Any animation that input starts is over by then.
#define SUSPEND_AFTER_US (3 * NF_SECOND) // Out of focus for this long, the audio device is closed.
#define IDLE_FRAME_US (100 * NF_MS)      // Often enough to notice a device come or go.
#define IDLE_REDRAW_US (3 * NF_SECOND)   // In case something changed without asking for a redraw.

static double setting(const nf_app *app, nf_setting which)
{
    return app->settings.current.values[which];
}

// ---- Events

static nf_menu_sound_kind menu_sound_for(const nf_app *app, const nf_event *event)
{
    if (app->next_screen.type) {
        return NF_MENU_SOUND_ENTER;
    }
    if (app->leaving) {
        return NF_MENU_SOUND_BACK;
    }
    const bool moves =
        nf_event_list_step(event, 1) || nf_event_step(event, NF_ACTION_LEFT, NF_ACTION_RIGHT) ||
        nf_event_step(event, NF_ACTION_PREVIOUS, NF_ACTION_NEXT) || event->type == NF_EVENT_CLICK;
    return moves ? NF_MENU_SOUND_MOVE : NF_NO_MENU_SOUND;
}

static void send_to_screen(nf_app *app, const nf_event *event)
{
    NF_LAST(app->screens).type->event(NF_LAST(app->screens).state, event);
    const nf_menu_sound_kind sound = menu_sound_for(app, event);
    if (sound != NF_NO_MENU_SOUND && !app->needs.mutes_menu_sounds) {
        nf_sound_service_play_menu_sound(&app->sound, sound);
    }
    nf_app_switch_screens(app);
}

static void find_action(const nf_app *app, nf_event *event)
{
    const nf_screen top = NF_LAST(app->screens);
    const nf_context context =
        top.type->context_for ? top.type->context_for(top.state, event) : top.type->context;
    event->action = nf_event_find_action(event, &app->settings.current.shortcuts, context);
    event->is_lane_key = event->action && context & (NF_CONTEXT_DIALOG | NF_CONTEXT_PAUSE) &&
                         nf_is_lane_key(&app->settings.current, event);
}

// Some systems send the letter of Alt+R as text as well. If that was a shortcut, it is not typing.
static bool is_text_of_shortcut(nf_app *app, const nf_event *event)
{
    if (event->type == NF_EVENT_KEY_UP || (event->type == NF_EVENT_KEY_DOWN && !event->repeat)) {
        app->is_combo_down = event->action && (event->ctrl || event->alt);
    }
    return event->type == NF_EVENT_TEXT && app->is_combo_down;
}

static void toggle(nf_app *app, nf_setting which)
{
    nf_settings_set(&app->settings.current, which, !setting(app, which));
}

// The editor may lie under a test play, and must then come up to ask.
static bool may_quit(nf_app *app)
{
    for (size_t i = app->screens.count; i-- > 0;) {
        const nf_screen screen = app->screens.items[i];
        if (screen.type->may_quit && !screen.type->may_quit(screen.state)) {
            while (app->screens.count > i + 1) {
                nf_app_close_top_screen(app);
            }
            return false;
        }
    }
    return true;
}

static void dispatch(nf_app *app, nf_event *event)
{
    app->last_activity_us = event->wall_us;
    if (event->type == NF_EVENT_KEY_DOWN) {
        find_action(app, event);
    }
    if (is_text_of_shortcut(app, event)) {
        return;
    }
    if (event->type == NF_EVENT_QUIT) {
        app->quitting = may_quit(app);
    } else if (event->type == NF_EVENT_AUDIO_REMOVED) {
        nf_audio_device_on_removed(app->sound.device);
    } else if (event->type == NF_EVENT_PAD_ADDED) {
        nf_app_notify(app, "%s is connected", *event->text ? event->text : "A pad");
    } else if (event->type == NF_EVENT_DROP && !app->needs.takes_drops) {
        nf_app_import(app, event->path);
    } else if (event->action == NF_ACTION_FULLSCREEN) {
        toggle(app, NF_SET_FULLSCREEN);
    } else if (event->action == NF_ACTION_DIAGNOSTICS) {
        toggle(app, NF_SET_DIAGNOSTICS);
    } else if (nf_ui_route(&app->ui, event)) {
        send_to_screen(app, event);
    }
}

// Takes the next event, waiting for one until `until_us`. A manual clock jumps there instead.
static bool next_event(nf_app *app, int64_t until_us, nf_event *out)
{
    if (!app->clock.is_manual) {
        return nf_window_wait(app->window, until_us, out);
    }
    if (nf_window_wait(app->window, 0, out)) {
        out->wall_us = app->clock.manual_us;
        return true;
    }
    app->clock.manual_us = NF_MAX(app->clock.manual_us, until_us);
    return false;
}

static bool is_idle(const nf_app *app, int64_t now_us)
{
    return app->needs.activity == NF_IDLE && now_us - app->last_activity_us > ANIMATION_US &&
           !nf_toasts_showing(&app->toasts, now_us - 2 * IDLE_FRAME_US);
}

// An idle screen sleeps longer, but wakes for input.
static void handle_events_until_due(nf_app *app)
{
    const int64_t due_us = app->frame_due_us;
    int64_t until_us = is_idle(app, due_us) ? due_us + IDLE_FRAME_US : due_us;
    for (nf_event event; !app->quitting && next_event(app, until_us, &event);) {
        dispatch(app, &event);
        until_us = due_us;
    }
}

// ---- Updating

static bool is_unattended(const nf_app *app, int64_t now_us)
{
    return !nf_window_has_focus(app->window) && app->needs.activity == NF_IDLE &&
           !nf_mixer_stream(app->sound.mixer) && now_us - app->last_activity_us > SUSPEND_AFTER_US;
}

static void update_audio_device(nf_app *app, int64_t now_us)
{
    nf_audio_device_set_suspended(app->sound.device, is_unattended(app, now_us));
    const nf_audio_device_change change =
        nf_audio_device_poll(app->sound.device, app->needs.activity != NF_PLAYING, &app->problems);
    if (change == NF_AUDIO_DEVICE_LOST) {
        nf_warn(&app->problems, NULL, "the sound device stopped; reopening it");
    }
    // A device that is ready waits for the song to pause, so screens are told that it was lost.
    if (change != NF_AUDIO_DEVICE_UNCHANGED) {
        const bool is_back = change == NF_AUDIO_DEVICE_BACK;
        dispatch(app, &(nf_event){.type = is_back ? NF_EVENT_AUDIO_BACK : NF_EVENT_AUDIO_LOST,
                                  .wall_us = nf_app_now(app)});
    }
    nf_mixer_free_finished(app->sound.mixer);
}

static void update_online(nf_app *app, int64_t now_us)
{
    if (nf_online_service_update(app->online, app->needs.activity == NF_PLAYING, now_us,
                                 &app->problems)) {
        nf_app_request_redraw(app);
    }
}

// A screen that has just been pushed is updated too, before it is drawn.
static void update_screen(nf_app *app, int64_t now_us)
{
    nf_screen_needs needs = {.activity = NF_IDLE};
    for (bool again = true; again && !app->quitting; again = nf_app_switch_screens(app)) {
        needs = NF_LAST(app->screens).type->update(NF_LAST(app->screens).state, now_us);
    }
    const bool is_art_changing =
        !app->quitting && NF_LAST(app->screens).type->look == NF_LOOK_MENU &&
        !needs.keeps_wallpaper && nf_art_service_update(app->art, &app->ui, needs.art_area, now_us);
    if (needs.activity == NF_IDLE &&
        (is_art_changing || app->library.scan.is_busy || nf_score_service_is_busy(app->scores))) {
        needs.activity = NF_WAITING;
    }
    if (needs.activity != app->needs.activity) {
        app->last_activity_us = now_us;
    }
    app->needs = needs;
}

static void show_problems(nf_app *app, int64_t now_us)
{
    const nf_problem *worst = nf_problems_worst(&app->problems);
    if (!worst) {
        return;
    }
    // One mistake in a chart can cause a hundred errors. Only the terminal gets them all.
    NF_EACH (const nf_problem, problem, app->problems.list) {
        if (problem == worst || problem->line == 0) {
            nf_toasts_add(&app->toasts, problem, problem->severity == NF_ERROR ? NF_RED : NF_GOLD,
                          now_us);
        }
    }
    nf_problems_print(&app->problems);
    nf_problems_clear(&app->problems);
}

// ---- Drawing

static nf_system_status system_status(const nf_app *app)
{
    return (nf_system_status){nf_mixer_dropouts(app->sound.mixer),
                              nf_mixer_buffer_frames(app->sound.mixer),
                              *nf_audio_device_name(app->sound.device) != '\0',
                              nf_window_has_gpu(app->window),
                              nf_window_key_method(app->window),
                              nf_audio_device_is_low_latency(app->sound.device)};
}

// A new screen comes up through the wallpaper, which stays. It takes input from its first frame.
void nf_app_draw_screen(nf_app *app, int64_t now_us)
{
    nf_ui *ui = &app->ui;
    const nf_screen top = NF_LAST(app->screens);
    const bool is_menu = top.type->look == NF_LOOK_MENU;
    nf_ui_begin(ui, now_us);
    const float hidden = 1 - nf_ui_ease(ui, app->switched_us, SWITCH_US);
    if (is_menu) {
        nf_art_service_draw_wallpaper(app->art, ui, 1);
        ui->accent = nf_art_service_accent(app->art, ui);
    }
    nf_canvas_shift(ui->canvas, is_menu ? SWITCH_SLIDE * hidden : 0);
    top.type->draw(top.state, ui);
    nf_canvas_shift(ui->canvas, 0);
    nf_art_service_draw_wallpaper(app->art, ui, hidden);
}

static void draw(nf_app *app, int64_t now_us)
{
    nf_ui *ui = &app->ui;
    ui->composition = *nf_window_composition(app->window);
    nf_app_draw_screen(app, now_us);
    if (ui->caret.h > 0) {
        nf_window_set_caret(app->window, ui->caret);
    }
    if (app->needs.activity == NF_PLAYING && !nf_toasts_have_room(ui)) {
        nf_toasts_hold(&app->toasts, now_us);
    } else {
        nf_toasts_draw(&app->toasts, ui, app->needs.toast_margin, app->needs.has_toasts_at_top);
    }
    if (setting(app, NF_SET_DIAGNOSTICS)) {
        nf_diagnostics_draw(&app->diagnostics, ui, system_status(app));
    }
    nf_canvas_present(ui->canvas);
    nf_diagnostics_record(&app->diagnostics, now_us, nf_app_now(app) - now_us,
                          app->needs.activity >= NF_ANIMATING);
    app->drawn_us = now_us;
}

// With a GPU, frames between refreshes are cheap, and they cut the picture's lag. On the CPU they
// would starve the sound.
static int64_t frame_period_us(const nf_app *app)
{
    const int refresh = nf_window_refresh_rate(app->window);
    const int automatic =
        nf_window_has_gpu(app->window) ? refresh * NF_MAX(1, 480 / refresh) : refresh;
    const int chosen = (int)setting(app, NF_SET_FRAME_LIMIT);
    const int limit = chosen ? NF_MAX(chosen, NF_MIN_FPS) : automatic;
    return NF_SECOND / (app->needs.activity < NF_ANIMATING ? NF_MIN(limit, refresh) : limit);
}

// ---- The loop

bool nf_app_frame(nf_app *app)
{
    // Events come first, so that a long frame cannot expire a note that was hit in time.
    handle_events_until_due(app);
    const int64_t now_us = nf_app_now(app);
    if (!app->quitting) {
        update_audio_device(app, now_us);
        nf_app_update_library(app);
        nf_app_update_skin_installer(app);
        nf_app_update_scores(app);
        update_online(app, now_us);
    }
    update_screen(app, now_us);
    nf_app_apply_settings(app);
    show_problems(app, now_us);
    if (app->quitting) {
        return false;
    }
    nf_window_set_fast_polling(app->window, app->needs.activity >= NF_ANIMATING);
    nf_window_allow_screen_saver(app->window, app->needs.activity != NF_PLAYING &&
                                                  !app->needs.blocks_screen_saver);
    nf_window_show_pointer(app->window, app->needs.activity != NF_PLAYING || app->ui.pointing);
    nf_window_block_logo_key(app->window, app->needs.activity == NF_PLAYING);
    if ((!is_idle(app, now_us) || now_us - app->drawn_us > IDLE_REDRAW_US) &&
        !nf_window_is_hidden(app->window)) {
        draw(app, now_us);
    }
    app->frame_due_us = NF_MAX(app->frame_due_us + frame_period_us(app), now_us);
    return true;
}

void nf_app_begin(nf_app *app, nf_screen first)
{
    nf_app_push(app, first);
    app->failed = app->quitting = !nf_app_switch_screens(app);
    app->needs.activity = NF_WAITING;
    app->frame_due_us = nf_app_now(app);
}

bool nf_app_run(nf_app *app, nf_screen first)
{
    nf_app_begin(app, first);
    while (nf_app_frame(app)) {
    }
    return nf_app_close(app);
}
