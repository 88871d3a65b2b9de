// Runs the song for both sides: their keys, pausing, and the end.
#include "screens/versus/duel_play.h"

#include "base/hash.h"
#include "screens/config/config_screen.h"
#include "screens/play/pause_menu.h"
#include "screens/versus/side_keys.h"
#include "ui/background.h"

#define SEEK_US (5 * NF_SECOND)

static void apply_settings(nf_duel_screen *screen)
{
    nf_versus_refresh(screen->versus);
    for (int side = 0; side < NF_SIDES; side++) {
        nf_note_field_destroy(screen->fields[side]);
        screen->fields[side] = nf_note_field_create(
            screen->duel->sides[side].loaded->chart,
            screen->versus->sides[side].settings.values[NF_SET_SCROLL_EFFECTS]);
    }
    screen->session.clock.offsets = nf_offsets_from_settings(nf_app_settings(screen->app));
    screen->has_old_settings = false;
    screen->preloaded = 0;
}

// On failure, any play under way goes on.
static bool start(nf_duel_screen *screen)
{
    const nf_duel *duel = screen->duel;
    nf_player_spec players[NF_SIDES];
    nf_session_spec spec = {nf_app_sound(screen->app)->mixer,
                            nf_loaded_track(duel->sides[duel->lead].loaded),
                            nf_offsets_from_settings(nf_app_settings(screen->app)),
                            NF_MAX_SPEED,
                            players,
                            NF_SIDES,
                            duel->lead};
    for (int i = 0; i < NF_SIDES; i++) {
        const nf_duel_side *side = &duel->sides[i];
        players[i] = (nf_player_spec){side->loaded->chart, side->loaded->request.options,
                                      side->source, &side->replay};
        spec.scroll_speed =
            fmin(spec.scroll_speed, screen->versus->sides[i].settings.values[NF_SET_SPEED]);
    }
    nf_session fresh;
    const bool has_started = nf_session_start(&fresh, &spec, nf_app_problems(screen->app));
    nf_session_free(has_started ? &screen->session : &fresh);
    if (has_started) {
        screen->session = fresh;
        screen->inputs[0].count = screen->inputs[1].count = 0;
        screen->awaits_device = false;
    }
    return has_started;
}

static void pause_both(nf_duel_screen *screen, int64_t wall_us)
{
    screen->awaits_device = false;
    if (!nf_session_is_paused(&screen->session)) {
        nf_pause_menu_open(&screen->menu, wall_us);
        nf_session_pause(&screen->session, wall_us);
    }
}

static void resume(nf_duel_screen *screen)
{
    screen->awaits_device = false;
    nf_session_resume(&screen->session, nf_app_problems(screen->app));
}

// ---- Events

// The side whose lane the event's key plays, or -1.
static int side_of(const nf_duel_screen *screen, const nf_event *event)
{
    for (int side = 0; side < NF_SIDES; side++) {
        if (nf_side_lane(&screen->versus->sides[side], event) >= 0) {
            return side;
        }
    }
    return -1;
}

// Lanes come before shortcuts, and neither player's lane skips the intro for the other.
static nf_context context_for(const void *state, const nf_event *event)
{
    const nf_duel_screen *screen = state;
    if (nf_session_is_paused(&screen->session)) {
        return NF_CONTEXT_PAUSE;
    }
    return side_of(screen, event) < 0 ? NF_CONTEXT_PLAY : NF_CONTEXT_NONE;
}

static void open_config(nf_duel_screen *screen, int64_t wall_us)
{
    pause_both(screen, wall_us);
    for (int side = 0; side < NF_SIDES; side++) { // That screen will get their key-up events.
        nf_lane_input_release_all(&screen->inputs[side], &screen->session, wall_us);
    }
    screen->has_old_settings = true;
    nf_app_push(screen->app, nf_config_screen(screen->app, screen->duel->sides[0].loaded->chart));
}

static void on_action(nf_duel_screen *screen, nf_event event)
{
    nf_problems *problems = nf_app_problems(screen->app);
    if (nf_session_is_paused(&screen->session)) {
        event.is_lane_key = !nf_control_pad(event.control) && side_of(screen, &event) >= 0;
        event.action = nf_dialog_event(&screen->menu, &event);
    }
    const int seek = nf_event_step(&event, NF_ACTION_PLAY_SEEK_BACK, NF_ACTION_PLAY_SEEK_FORWARD);
    if (event.action == NF_ACTION_PLAY_PAUSE) {
        pause_both(screen, event.wall_us);
    } else if (event.action == NF_ACTION_PAUSE_RESUME) {
        resume(screen);
    } else if (event.action == NF_ACTION_PAUSE_LEAVE) {
        nf_app_leave(screen->app);
    } else if (event.action == NF_ACTION_PLAY_RESTART) {
        start(screen);
    } else if (event.action == NF_ACTION_CONFIG) {
        open_config(screen, event.wall_us);
    } else if (event.action == NF_ACTION_PLAY_SKIP) {
        nf_session_skip_intro(&screen->session, problems);
    } else if (seek) {
        nf_session_seek_by(&screen->session, seek * SEEK_US, problems);
    }
}

// Each side sees every finger, and takes those that are on its lanes.
static void on_touch(nf_duel_screen *screen, const nf_event *event)
{
    for (int side = 0; side < NF_SIDES; side++) {
        const nf_stage stage = nf_duel_screen_stage(screen, side);
        const nf_stage_layout layout = nf_stage_lay_out(nf_app_ui(screen->app), &stage);
        nf_lane_input_touch(&screen->inputs[side], &screen->session, &layout.lanes, event);
    }
}

static bool is_played_on(const nf_duel_screen *screen, uint16_t pad)
{
    const nf_versus_side *sides = screen->versus->sides;
    return (nf_versus_is_live(&sides[0]) && sides[0].pad == pad) ||
           (nf_versus_is_live(&sides[1]) && sides[1].pad == pad);
}

static void on_device_event(nf_duel_screen *screen, const nf_event *event)
{
    const bool has_live_side = screen->duel->sides[screen->duel->lead].source == NF_INPUT_LIVE;
    if (event->type == NF_EVENT_AUDIO_BACK && screen->awaits_device) {
        resume(screen);
    } else if (event->type == NF_EVENT_AUDIO_LOST && !nf_session_is_paused(&screen->session)) {
        pause_both(screen, event->wall_us);
        screen->awaits_device = true;
    } else if ((event->type == NF_EVENT_FOCUS_LOST && has_live_side) ||
               (event->type == NF_EVENT_PAD_REMOVED &&
                is_played_on(screen, nf_control_pad(event->control)))) {
        pause_both(screen, event->wall_us);
    }
}

static void on_event(void *state, const nf_event *event)
{
    nf_duel_screen *screen = state;
    const bool is_key = event->type == NF_EVENT_KEY_DOWN || event->type == NF_EVENT_KEY_UP;
    const int side = is_key ? side_of(screen, event) : -1;
    if (side >= 0) {
        nf_lane_input_key(&screen->inputs[side], &screen->session,
                          &screen->versus->sides[side].keymap, event);
    }
    if (event->action) {
        on_action(screen, *event);
    } else if (event->type == NF_EVENT_TOUCH || event->type == NF_EVENT_TOUCH_END) {
        on_touch(screen, event);
    } else {
        on_device_event(screen, event);
    }
}

// ---- Frames

static void preload_if_needed(nf_duel_screen *screen, nf_ui *ui)
{
    uint64_t key = nf_hash_integer(NF_HASH_START, nf_app_load_skin(screen->app)->generation);
    key = nf_hash_integer(key, llroundf(ui->bounds.w));
    key = nf_hash_integer(key, llroundf(1000 * nf_canvas_scale(ui->canvas)));
    if (key != screen->preloaded) {
        nf_duel_screen_preload(screen, ui);
        screen->preloaded = key;
    }
}

// A side that fails plays on, so that the other loses neither the song nor its keysounds.
static void advance(nf_duel_screen *screen, int64_t wall_us)
{
    nf_session *session = &screen->session;
    if (nf_song_clock_is_starved(&session->clock)) {
        nf_warn(nf_app_problems(screen->app), NULL,
                "the music could not be read in time; going back a little");
        nf_session_pause(session, wall_us);
        resume(screen);
    }
    nf_session_update(session, wall_us);
    if (nf_play_has_failed(&session->players.items[0].play) &&
        nf_play_has_failed(&session->players.items[1].play)) {
        for (int side = 0; side < NF_SIDES; side++) { // A replay keeps the result that it had.
            nf_player_advance(&session->players.items[side], NF_FOREVER, 0);
        }
        nf_session_abort(session, wall_us);
    }
}

static void finish(nf_duel_screen *screen)
{
    for (int side = 0; side < NF_SIDES; side++) {
        nf_duel_finish(screen->duel, side, &screen->session.players.items[side].play);
    }
    nf_app_replace(screen->app, nf_duel_results_screen(screen->duel));
    screen->duel = NULL;
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    nf_duel_screen *screen = state;
    nf_ui *ui = nf_app_ui(screen->app);
    nf_problems *problems = nf_app_problems(screen->app);
    const bool is_running = !nf_session_is_paused(&screen->session);
    nf_app_sound(screen->app)->volume = NF_SET_MUSIC_VOLUME;
    nf_people_update(&screen->versus->people, is_running, problems);
    if (screen->has_old_settings) {
        apply_settings(screen);
    }
    preload_if_needed(screen, ui);
    if (is_running) {
        advance(screen, wall_us);
    }
    const nf_stage stage = nf_duel_screen_stage(screen, 0);
    nf_background_update(ui, &stage, problems);
    if (!is_running) {
        return (nf_screen_needs){.activity = NF_IDLE};
    }
    if (nf_session_is_over(&screen->session)) {
        finish(screen);
    } else {
        nf_background_skip_clear(ui, screen->background);
    }
    return (nf_screen_needs){NF_PLAYING, .mutes_menu_sounds = true};
}

static void close_screen(void *state)
{
    nf_duel_screen *screen = state;
    if (screen->duel) { // Otherwise the music plays on under the results.
        nf_mixer_stop(nf_app_sound(screen->app)->mixer, 200 * NF_MS);
    }
    nf_background_destroy(screen->background);
    for (int side = 0; side < NF_SIDES; side++) {
        nf_note_field_destroy(screen->fields[side]);
    }
    nf_session_free(&screen->session);
    nf_duel_free(screen->duel);
    free(screen);
}

nf_screen nf_duel_play_screen(nf_duel *duel)
{
    static const nf_screen_type type = {
        "side-by-side-play",  on_event,     update,
        nf_duel_screen_draw,  close_screen, .context_for = context_for,
        .look = NF_LOOK_STAGE};
    nf_app *app = duel->versus->app;
    const nf_loaded_chart *lead = duel->sides[duel->lead].loaded;
    nf_app_select_song(app, lead->chart_path, duel->versus->title);
    nf_loudness_cache_select(nf_app_sound(app)->loudness, lead, false);
    nf_app_load_skin(app);
    nf_duel_screen *screen = NF_NEW(nf_duel_screen);
    *screen = (nf_duel_screen){
        app, duel->versus, duel, .inputs[1].player = 1,
        .background = nf_background_create(&lead->media, nf_app_has_manual_clock(app))};
    apply_settings(screen);
    if (start(screen)) {
        return (nf_screen){&type, screen};
    }
    close_screen(screen);
    return (nf_screen){0};
}
