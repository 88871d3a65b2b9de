#include "screens/play/play_state.h"

#include "screens/online/lobby.h"
#include "screens/play_flow.h"

// These are all in real time.
#define DEVICE_WAIT_US (2 * NF_SECOND) // Then the match goes on in silence.
#define BEHIND_US (3 * NF_SECOND)      // How far a watcher keeps behind the keys that have come.
#define FAR_BEHIND_US (10 * NF_SECOND)
// A watcher waits this far short of the last key, so that no note is missed for want of its key.
#define LAST_KEY_US (200 * NF_MS)
#define OUTRO_US NF_SECOND

nf_match nf_match_of(nf_app *app, nf_match_role role)
{
    nf_match match = {role, nf_online_service_lobby(nf_app_online(app))->room,
                      .warned_us = -NF_FOREVER};
    if (role == NF_MATCH_WATCHER) {
        const nf_standing *watched =
            nf_room_standing(&match.room->state, match.room->watched.player);
        snprintf(match.label, sizeof match.label, "Watching %s", watched ? watched->name : "");
    }
    return match;
}

// ---- Choosing whom to watch

static const nf_catalog_chart *watchable_chart(nf_app *app, const nf_room_state *state,
                                               const nf_standing *standing)
{
    const nf_catalog *catalog = nf_app_library(app)->catalog;
    const bool is_live = standing->status < NF_STANDING_FINISHED && standing->player != state->you;
    const int index = is_live ? nf_catalog_find_chart(catalog, standing->chart_hash) : -1;
    return index >= 0 ? &catalog->charts.items[index] : NULL;
}

// The first who can be watched, going round the standings from the one at `from`.
static const nf_standing *find_watchable(nf_app *app, const nf_room_state *state, int from,
                                         int direction)
{
    const int count = (int)state->standings.count;
    for (int i = 0; i < count; i++) {
        const nf_standing *standing =
            &state->standings.items[(from + count + i * direction) % count];
        if (watchable_chart(app, state, standing)) {
            return standing;
        }
    }
    return NULL;
}

static int place_of(const nf_room_state *state, int64_t player)
{
    const nf_standing *standing = nf_room_standing(state, player);
    return standing ? (int)(standing - state->standings.items) : 0;
}

nf_screen nf_watch_match_screen(nf_app *app, int64_t player)
{
    static const nf_inputs no_keys_yet = {0};
    nf_room_client *room = nf_online_service_lobby(nf_app_online(app))->room;
    const nf_room_state *state = &room->state;
    const nf_standing *standing = find_watchable(app, state, place_of(state, player), 1);
    // A song without charts was never sent or was refused, so its rate and rules are unchecked.
    if (!standing || state->song.charts.count == 0) {
        nf_app_notify(app, "Nobody is playing a chart that you have");
        return (nf_screen){0};
    }
    const nf_catalog_chart *chart = watchable_chart(app, state, standing);
    const nf_short_text number = nf_format_decimal(chart->number, 0);
    nf_play_request request = {chart->path,
                               number.text,
                               nf_play_options_default(),
                               .autoplay = true,
                               .ruleset = state->song.ruleset,
                               .replay = &no_keys_yet,
                               .match = NF_MATCH_WATCHER};
    request.options.rate = state->song.rate;
    request.options.modifiers = standing->modifiers;
    nf_room_client_watch(room, standing->player);
    return nf_loading_screen(app, &request, NULL);
}

static void watch_another(nf_play_state *screen, int direction)
{
    const nf_room_client *room = screen->match.room;
    const nf_standing *next =
        find_watchable(screen->app, &room->state,
                       place_of(&room->state, room->watched.player) + direction, direction);
    if (next && next->player != room->watched.player) {
        nf_app_replace(screen->app, nf_watch_match_screen(screen->app, next->player));
    }
}

// ---- Events

static bool watcher_event(nf_play_state *screen, const nf_event *event)
{
    const int step = nf_event_step(event, NF_ACTION_PLAY_SEEK_BACK, NF_ACTION_PLAY_SEEK_FORWARD);
    if (event->action == NF_ACTION_PLAY_PAUSE || event->action == NF_ACTION_MATCH_LEAVE) {
        nf_app_leave(screen->app);
    } else if (step != 0) {
        watch_another(screen, step);
    } else {
        return event->action == NF_ACTION_PLAY_RESTART || event->action == NF_ACTION_CONFIG ||
               event->action == NF_ACTION_PLAY_SKIP;
    }
    return true;
}

// A pad has no button to spare, so its button for the config leaves while the warning shows.
static bool player_event(nf_play_state *screen, const nf_event *event)
{
    const bool is_warned = event->wall_us - screen->match.warned_us < NF_MATCH_WARNING_US;
    if (event->action == NF_ACTION_MATCH_LEAVE ||
        (event->action == NF_ACTION_CONFIG && !event->key && is_warned)) {
        nf_app_leave(screen->app);
    } else if (event->action == NF_ACTION_PLAY_PAUSE || event->action == NF_ACTION_PLAY_RESTART ||
               event->action == NF_ACTION_CONFIG) {
        screen->match.warned_us = event->wall_us;
    } else {
        return false;
    }
    return true;
}

bool nf_match_event(nf_play_state *screen, const nf_event *event)
{
    if (event->type == NF_EVENT_FOCUS_LOST || event->type == NF_EVENT_PAD_REMOVED) {
        return true;
    }
    return screen->match.role == NF_MATCH_WATCHER ? watcher_event(screen, event)
                                                  : player_event(screen, event);
}

// ---- Frames

static void take_watched_keys(nf_play_state *screen, int64_t first_us)
{
    const nf_inputs *inputs = &screen->match.room->watched.inputs;
    for (; screen->match.keys_taken < inputs->count; screen->match.keys_taken++) {
        nf_input input = inputs->items[screen->match.keys_taken];
        input.time_us += first_us;
        nf_player_add_to_script(&screen->session.players.items[0], input);
    }
}

static void follow_watched(nf_play_state *screen, int64_t wall_us)
{
    const nf_room_client *room = screen->match.room;
    nf_session *session = &screen->session;
    const nf_song_clock *clock = &session->clock;
    const int64_t first_us = screen->loaded->chart->origin.first_us;
    take_watched_keys(screen, first_us);
    // No key can matter before the first note is in reach.
    const int64_t until_us =
        first_us + NF_MAX(room->watched.until_us, -nf_song_clock_scale(clock, NF_SECOND));
    const bool is_all = room->watched.is_finished || room->is_over || !room->state.is_playing;
    const int64_t ahead_us = until_us - clock->now_us;
    const int64_t live_ahead_us = first_us + room->watched.until_us - clock->now_us;
    const int64_t behind_us = nf_song_clock_scale(clock, BEHIND_US);
    if (is_all && ahead_us < -nf_song_clock_scale(clock, OUTRO_US)) {
        nf_app_leave(screen->app);
    } else if (nf_session_is_paused(session)) {
        if (!screen->device_lost_us && (is_all || ahead_us > behind_us / 3)) {
            nf_play_state_resume(screen);
        }
    } else if (live_ahead_us > nf_song_clock_scale(clock, FAR_BEHIND_US) &&
               !nf_judge_is_finished(nf_play_state_player(screen)->play.judge)) {
        nf_session_seek_by(session, live_ahead_us - behind_us, screen->problems);
    } else if (!is_all && ahead_us < nf_song_clock_scale(clock, LAST_KEY_US)) {
        nf_session_pause(session, wall_us);
    }
}

void nf_match_update(nf_play_state *screen, int64_t wall_us)
{
    const bool is_player = screen->match.role == NF_MATCH_PLAYER;
    if (screen->device_lost_us && wall_us - screen->device_lost_us > DEVICE_WAIT_US) {
        screen->device_lost_us = 0;
    }
    if (!is_player) {
        follow_watched(screen, wall_us);
        return;
    }
    nf_room_client_report(screen->match.room, &nf_play_state_player(screen)->play);
    if (nf_session_is_paused(&screen->session) && !screen->device_lost_us) {
        nf_play_state_resume(screen);
        if (nf_session_is_paused(&screen->session)) { // The music has gone from the disk.
            nf_session_abort(&screen->session, wall_us);
            nf_app_leave(screen->app);
        }
    }
}

// What is played from the results is no part of the match.
void nf_match_end(nf_play_state *screen, bool has_left)
{
    if (screen->match.role == NF_MATCH_PLAYER) {
        const bool has_started = screen->session.players.count > 0;
        nf_room_client_finish(screen->match.room,
                              has_started ? &nf_play_state_player(screen)->play : NULL, has_left);
    }
    screen->match.role = screen->loaded->request.match = NF_NO_MATCH;
}
