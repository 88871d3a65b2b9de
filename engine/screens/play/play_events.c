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
    const bool paused = nf_session_is_paused(&screen->session);
    const bool ends_trial =
        screen->loaded->request.is_test_play && ((key == SDLK_ESCAPE && !paused) || key == SDLK_F5);
    if (ends_trial || (key == SDLK_BACKSPACE && paused)) {
        nf_app_leave(screen->app);
    } else if (key == SDLK_ESCAPE && paused) {
        nf_play_state_resume(screen);
    } else if (key == SDLK_ESCAPE) {
        nf_play_state_pause(screen, wall_us);
    } else if (key == SDLK_F5) {
        nf_play_state_apply_settings(screen);
        nf_play_state_start(screen);
    } else if (key == SDLK_F2) {
        open_config(screen, wall_us);

    } else if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        nf_session_seek_by(&screen->session, key == SDLK_LEFT ? -SEEK_US : SEEK_US,
                           screen->problems);
    } else if (key == SDLK_RETURN || key == SDLK_SPACE) {
        nf_session_skip_intro(&screen->session, screen->problems);
    }
}

// What a key asks for, if it is not just playing its lane.
static SDL_Keycode meaning_of(const nf_play_state *screen, const nf_event *event, int lane)
{
    // Lanes come before shortcuts, but with no note in sight Enter may as well skip too.
    const bool skips = event->key == SDLK_RETURN && nf_session_can_skip_intro(&screen->session);
    if (event->role == NF_PAD_START && !nf_session_is_paused(&screen->session)) {
        return SDLK_ESCAPE;
    }
    if (nf_session_is_paused(&screen->session) || skips) {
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
        on_command(screen,
                   nf_session_is_paused(&screen->session) ? nf_dialog_key(&screen->menu, key) : key,
                   event->wall_us);
    }
}

void nf_play_state_event(void *state, const nf_event *event)
{
    nf_play_state *screen = state;
    nf_play_request *request = &screen->loaded->request;
    const bool steers = request->is_practice && !nf_session_is_paused(&screen->session) &&
                        nf_keymap_lane(&screen->keymap, event) < 0;
    if (steers &&
        nf_practice_event(&request->practice, event, &screen->session, &request->options)) {
        nf_play_state_start_lap(screen);
    } else if (event->type == NF_EVENT_TOUCH || event->type == NF_EVENT_TOUCH_END) {
        const nf_lanes lanes = nf_stage_lanes(screen->ui, screen->keymap.lanes, screen->settings);
        nf_lane_input_touch(&screen->lane_input, &screen->session, &lanes, event);
    } else if (event->type == NF_EVENT_PAD_REMOVED &&
               nf_control_pad(event->control) == screen->lane_input.pad) {
        nf_play_state_pause(screen, event->wall_us);
    } else if (event->type == NF_EVENT_KEY_DOWN || event->type == NF_EVENT_KEY_UP) {
        on_key(screen, event);
    } else if (event->type == NF_EVENT_FOCUS_LOST && !screen->loaded->request.autoplay) {
        nf_play_state_pause(screen, event->wall_us);
        screen->device_lost_us = 0; // Nobody is there to play on when it comes back.
    } else if (event->type == NF_EVENT_AUDIO_LOST && !nf_session_is_paused(&screen->session)) {
        nf_play_state_pause(screen, event->wall_us);
        screen->device_lost_us = event->wall_us;
    } else if (event->type == NF_EVENT_AUDIO_BACK && screen->device_lost_us) {
        nf_play_state_resume(screen);
    }
}
