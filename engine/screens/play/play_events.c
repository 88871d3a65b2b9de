// What keys, pads, fingers and devices do during play.
#include "screens/play/play_state.h"

#include "screens/config/config_screen.h"
#include "screens/play/practice.h"

#define SEEK_US (5 * NF_SECOND)

static void open_config(nf_play_state *screen, int64_t wall_us)
{
    nf_play_state_pause(screen, wall_us);
    screen->device_lost_us = 0;
    nf_lane_input_release_all(&screen->lane_input, &screen->session,
                              wall_us); // Their releases will go elsewhere.
    nf_app_push(screen->app, nf_config_screen(screen->app, screen->loaded->chart));
}

static void on_command(nf_play_state *screen, SDL_Keycode key, int64_t wall_us)
{
    const bool paused = screen->session.paused;
    const bool ends_trial =
        screen->loaded->request.is_test_play && ((key == SDLK_ESCAPE && !paused) || key == SDLK_F5);
    if (ends_trial || (key == SDLK_BACKSPACE && paused)) {
        nf_app_leave(screen->app);
    } else if (key == SDLK_ESCAPE && paused) {
        nf_play_state_resume(screen);
    } else if (key == SDLK_ESCAPE) {
        nf_play_state_pause(screen, wall_us);
    } else if (key == SDLK_F5) {
        nf_play_state_follow_settings(screen);
        nf_play_state_start(screen);
    } else if (key == SDLK_F2) {
        open_config(screen, wall_us);

    } else if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        nf_session_seek(&screen->session, key == SDLK_LEFT ? -SEEK_US : SEEK_US,
                        &screen->app->problems);
    } else if (key == SDLK_RETURN || key == SDLK_SPACE) {
        nf_session_skip(&screen->session, &screen->app->problems);
    }
}

// What a key asks for, if it is not just playing its lane.
static SDL_Keycode meaning_of(const nf_play_state *screen, const nf_event *event, int lane)
{
    // Lanes come before shortcuts, but with no note in sight Enter may as well skip too.
    const bool skips = event->key == SDLK_RETURN && nf_session_can_skip(&screen->session);
    if (event->role == NF_PAD_START && !screen->session.paused) {
        return SDLK_ESCAPE;
    }
    if (screen->session.paused || skips) {
        return event->key;
    }
    // A dancer's foot strays onto the corners of a pad, and that must not stop the song.
    return lane >= 0 || nf_control_pad(event->control) ? SDLK_UNKNOWN : event->key;
}

static void on_key(nf_play_state *screen, const nf_event *event)
{
    const int lane =
        nf_lane_input_key(&screen->lane_input, &screen->session, &screen->keymap, event);
    SDL_Keycode key = meaning_of(screen, event, lane);
    if (event->type == NF_EVENT_KEY_UP || key == SDLK_UNKNOWN) {
        return;
    }
    if (nf_app_speed_keys(screen->app, event)) {
        screen->speed_changed_us = event->wall_us;
    } else if (!event->repeat) {
        // The key under Escape restarts, as in other games, whatever is printed on it.
        key = event->control == SDL_SCANCODE_GRAVE && lane < 0 ? SDLK_F5 : key;
        on_command(screen, screen->session.paused ? nf_dialog_key(&screen->menu, key) : key,
                   event->wall_us);
    }
}

void nf_play_state_event(void *state, const nf_event *event)
{
    nf_play_state *screen = state;
    nf_play_request *request = &screen->loaded->request;
    const bool steers = request->is_practice && !screen->session.paused &&
                        nf_keymap_lane(&screen->keymap, event) < 0;
    if (steers &&
        nf_practice_event(&request->practice, event, &screen->session, &request->options)) {
        nf_play_state_start_lap(screen);
    } else if (event->type == NF_EVENT_TOUCH || event->type == NF_EVENT_TOUCH_END) {
        const nf_lanes lanes =
            nf_stage_lanes(&screen->app->ui, screen->keymap.lanes, &screen->app->settings);
        nf_lane_input_touch(&screen->lane_input, &screen->session, &lanes, event);
    } else if (event->type == NF_EVENT_PAD_REMOVED &&
               nf_control_pad(event->control) == screen->lane_input.pad) {
        nf_play_state_pause(screen, event->wall_us);
    } else if (event->type == NF_EVENT_KEY_DOWN || event->type == NF_EVENT_KEY_UP) {
        on_key(screen, event);
    } else if (event->type == NF_EVENT_FOCUS_LOST && !screen->session.plan.autoplay) {
        nf_play_state_pause(screen, event->wall_us);
        screen->device_lost_us = 0; // Nobody is there to play on when it comes back.
    } else if (event->type == NF_EVENT_AUDIO_LOST && !screen->session.paused) {
        nf_play_state_pause(screen, event->wall_us);
        screen->device_lost_us = event->wall_us;
    } else if (event->type == NF_EVENT_AUDIO_BACK && screen->device_lost_us) {
        nf_play_state_resume(screen);
    }
}
