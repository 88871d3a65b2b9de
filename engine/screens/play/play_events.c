// Handles input and device events during play.
#include "screens/play/play_state.h"

#include "screens/config/config_screen.h"
#include "screens/play/practice.h"

#define SEEK_US (5 * NF_SECOND)

static void open_config(nf_play_state *screen, int64_t wall_us)
{
    nf_play_state_pause(screen, wall_us);
    screen->device_lost_us = 0;
    nf_lane_input_release_all(&screen->lane_input, &screen->session,
                              wall_us); // Their key-up events will go to another window or screen.
    nf_app_push(screen->app, nf_config_screen(screen->app, screen->loaded->chart));
}

static void run_action(nf_play_state *screen, nf_action action, int64_t wall_us)
{
    const bool ends_test_play = action == NF_ACTION_PLAY_PAUSE || action == NF_ACTION_PLAY_RESTART;
    if (screen->loaded->request.is_test_play && ends_test_play) {
        action = NF_ACTION_PAUSE_LEAVE;
    }
    if (screen->loaded->request.course_life > 0 && action == NF_ACTION_PLAY_RESTART) {
        nf_app_notify(screen->app, NF_NO_RESTART_IN_COURSE);
        return;
    }
    switch (action) {
    case NF_ACTION_PAUSE_LEAVE:
        nf_app_leave(screen->app);
        break;
    case NF_ACTION_PAUSE_RESUME:
        nf_play_state_resume(screen);
        break;
    case NF_ACTION_PLAY_PAUSE:
        nf_play_state_pause(screen, wall_us);
        break;
    case NF_ACTION_PLAY_RESTART:
        nf_play_state_apply_settings(screen);
        nf_play_state_start(screen);
        break;
    case NF_ACTION_CONFIG:
        open_config(screen, wall_us);
        break;
    case NF_ACTION_PLAY_SEEK_BACK:
        nf_session_seek_by(&screen->session, -SEEK_US, screen->problems);
        break;
    case NF_ACTION_PLAY_SEEK_FORWARD:
        nf_session_seek_by(&screen->session, SEEK_US, screen->problems);
        break;
    case NF_ACTION_PLAY_SKIP:
        nf_session_skip_intro(&screen->session, screen->problems);
        break;
    default:
        break;
    }
}

nf_context nf_play_state_context(const void *state, const nf_event *event)
{
    const nf_play_state *screen = state;
    if (nf_session_is_paused(&screen->session) && !screen->match.role) {
        return NF_CONTEXT_PAUSE;
    }
    if (nf_keymap_lane(&screen->keymap, event) < 0) {
        return screen->loaded->request.is_practice ? NF_CONTEXT_PRACTICE : NF_CONTEXT_PLAY;
    }
    // Lanes come before shortcuts. With no note in sight, Enter or a pad's button may skip the
    // intro too; but not Space or a letter, which players tap while they wait.
    const bool may_skip =
        !nf_key_combo_types_text(event->key) && nf_session_can_skip_intro(&screen->session);
    return may_skip ? NF_CONTEXT_INTRO : NF_CONTEXT_NONE;
}

static void on_action(nf_play_state *screen, const nf_event *event)
{
    if (nf_app_speed_keys(screen->app, event)) {
        screen->speed_changed_us = event->wall_us;
    } else if (nf_session_is_paused(&screen->session) && !screen->match.role) {
        run_action(screen, nf_dialog_event(&screen->menu, event), event->wall_us);
    } else {
        run_action(screen, event->action, event->wall_us);
    }
}

static void on_key(nf_play_state *screen, const nf_event *event)
{
    const int lane =
        nf_lane_input_key(&screen->lane_input, &screen->session, &screen->keymap, event);
    // A lane key that is still being tapped as the game pauses must not throw the play away.
    if (event->action && !(lane >= 0 && event->action == NF_ACTION_PLAY_RESTART)) {
        on_action(screen, event);
    }
}

void nf_play_state_event(void *state, const nf_event *event)
{
    nf_play_state *screen = state;
    nf_play_request *request = &screen->loaded->request;
    if (screen->match.role && nf_match_event(screen, event)) {
        return;
    }
    const bool steers = request->is_practice && !nf_session_is_paused(&screen->session) &&
                        nf_keymap_lane(&screen->keymap, event) < 0;
    if (steers &&
        nf_practice_event(&request->practice, event, &screen->session, &request->options)) {
        nf_play_state_start_lap(screen);
    } else if (event->type == NF_EVENT_TOUCH || event->type == NF_EVENT_TOUCH_END) {
        const nf_lanes lanes = nf_stage_lanes(screen->ui, screen->loaded->chart, screen->settings);
        nf_lane_input_touch(&screen->lane_input, &screen->session, &lanes, event);
    } else if (event->type == NF_EVENT_PAD_REMOVED &&
               nf_control_pad(event->control) == screen->lane_input.pad) {
        nf_play_state_pause(screen, event->wall_us);
    } else if (event->type == NF_EVENT_KEY_DOWN || event->type == NF_EVENT_KEY_UP) {
        on_key(screen, event);
    } else if (event->type == NF_EVENT_ACTION) {
        on_action(screen, event);
    } else if (event->type == NF_EVENT_FOCUS_LOST && !screen->loaded->request.autoplay) {
        nf_play_state_pause(screen, event->wall_us);
        screen->device_lost_us = 0; // So that the device's return does not resume it.
    } else if (event->type == NF_EVENT_AUDIO_LOST && !nf_session_is_paused(&screen->session)) {
        nf_play_state_pause(screen, event->wall_us);
        screen->device_lost_us = event->wall_us;
    } else if (event->type == NF_EVENT_AUDIO_BACK && screen->device_lost_us) {
        nf_play_state_resume(screen);
    }
}
