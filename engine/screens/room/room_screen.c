#include "screens/room/room_screen.h"

#include "screens/play_flow.h"
#include "screens/room/room.h"

// On a bad link, the match may have begun with a chart that the player has since changed.
static bool is_loaded_for_match(const nf_room_view *room)
{
    const nf_standing *own = nf_room_standing(&room->client->state, room->client->state.you);
    return own && room->loaded && own->chart_hash == room->loaded->chart->origin.hash &&
           own->modifiers == room->loaded->request.options.modifiers;
}

static void begin_match(nf_room_view *room, int64_t wall_us)
{
    room->dialog = (nf_dialog){0};
    room->modifiers.is_open = false;
    nf_room_restart_preview(room, wall_us);
    if (!is_loaded_for_match(room)) {
        nf_loaded_free(room->loaded);
        room->loaded = NULL;
        nf_app_notify(room->app, "The match began before your change reached the room");
    }
    const nf_screen play = nf_play_screen(room->app, room->loaded);
    room->loaded = NULL;
    if (!play.type) {
        nf_room_client_finish(room->client, NULL, true);
    }
    nf_app_push(room->app, play);
}

static void follow_room(nf_room_view *room)
{
    nf_room_client *client = room->client;
    const nf_room_state *state = &client->state;
    if (room->match != state->match) {
        room->shows_standings = state->is_playing || nf_room_standing(state, state->you);
        room->match = state->match;
    }
    if (room->host && room->host != state->host && nf_room_client_is_host(client)) {
        nf_app_notify(room->app, "You are now the host");
    }
    room->host = state->host;
    if (client->watched.player) {
        nf_room_client_watch(client, 0);
    }
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    nf_room_view *room = state;
    nf_app *app = room->app;
    if (room->client->is_over) {
        nf_app_leave(app);
        return (nf_screen_needs){.activity = NF_WAITING};
    }
    room->preview.sound->volume = NF_SET_PREVIEW_VOLUME;
    nf_room_follow_song(room, wall_us);
    follow_room(room);
    if (room->client->is_in_match) {
        begin_match(room, wall_us);
        return (nf_screen_needs){.activity = NF_WAITING};
    }
    nf_art_service_choose(room->art, room->preview.path ? room->preview.path : "", 0, wall_us);
    const bool is_loading =
        nf_song_preview_update(&room->preview, nf_window_has_focus(nf_app_window(app)), wall_us);
    // Being ready counts as waiting, which keeps the sound device open.
    const nf_readiness readiness = nf_room_readiness(room);
    const bool waits = is_loading || (readiness > NF_SONG_MISSING && readiness != NF_NOT_READY);
    return (nf_screen_needs){
        waits ? NF_WAITING : NF_IDLE, .text_input = !room->dialog.title && !room->modifiers.is_open,
        .has_toasts_at_top = true,
        .art_area = room->preview.path ? nf_room_lay_out(nf_app_ui(app)).art : (nf_rect){0}};
}

static nf_context context_for(const void *state, const nf_event *event)
{
    const nf_room_view *room = state;
    (void)event;
    if (room->dialog.title) {
        return NF_CONTEXT_DIALOG;
    }
    return room->modifiers.is_open ? NF_CONTEXT_SELECT : NF_CONTEXT_ROOM;
}

static void close_screen(void *state)
{
    nf_room_view *room = state;
    nf_mixer_stop(room->preview.sound->mixer, 200 * NF_MS);
    nf_song_preview_free(&room->preview);
    nf_chart_loader_destroy(room->loader);
    nf_loaded_free(room->loaded);
    nf_lobby_leave_room(room->lobby);
    free(room);
}

// The chart that song select was on, as near as a room's list can say it.
static nf_room_chart selected_chart(const nf_library_service *library)
{
    const uint64_t hash = strtoull(nf_preferences_value(library->preferences, "chart"), NULL, 16);
    const int index = nf_catalog_find_chart(library->catalog, hash);
    const nf_catalog_chart *chart = index >= 0 ? &library->catalog->charts.items[index] : NULL;
    return (nf_room_chart){hash, .keys = chart ? chart->keys : 4,
                           .rating = chart ? chart->rating.overall : 0};
}

nf_screen nf_room_screen(nf_app *app)
{
    static const nf_screen_type type = {"room",       nf_room_event, update,
                                        nf_room_draw, close_screen,  .context_for = context_for};
    nf_lobby *lobby = nf_online_service_lobby(nf_app_online(app));
    nf_room_view *room = NF_NEW(nf_room_view);
    *room = (nf_room_view){.app = app,
                           .settings = nf_app_settings(app),
                           .problems = nf_app_problems(app),
                           .library = nf_app_library(app),
                           .art = nf_app_art(app),
                           .lobby = lobby,
                           .client = lobby->room,
                           .last_chosen = selected_chart(nf_app_library(app)),
                           .preview.sound = nf_app_sound(app)};
    nf_mixer_stop(room->preview.sound->mixer, 250 * NF_MS);
    return (nf_screen){&type, room};
}
