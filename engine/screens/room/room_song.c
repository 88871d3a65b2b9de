// The room's song on this player's side: picking it, finding it in the library, taking it from the
// host, and loading it for the match.
#include "screens/room/room.h"

#include "judge/builtin_rulesets.h"
#include "screens/play_flow.h"

static bool has_chart(const nf_room_view *room, int64_t index)
{
    return index < room->client->state.song.charts.count && room->own_charts[index] >= 0;
}

const nf_catalog_chart *nf_room_own_chart(const nf_room_view *room, int64_t index)
{
    return has_chart(room, index) ? &room->library->catalog->charts.items[room->own_charts[index]]
                                  : NULL;
}

nf_readiness nf_room_readiness(const nf_room_view *room)
{
    const nf_room_client *client = room->client;
    if (client->state.song.charts.count == 0) {
        return NF_NO_SONG;
    }
    if (client->status == NF_SEAT_WANTS_SONG) {
        return room->is_importing             ? NF_SONG_IMPORTING
               : client->state.song_bytes > 0 ? NF_SONG_COMING
                                              : NF_SONG_AWAITED;
    }
    if (!nf_room_own_chart(room, client->chart)) {
        return NF_SONG_MISSING;
    }
    return client->status == NF_SEAT_READY ? NF_READY
           : room->is_loader_wanted        ? NF_GETTING_READY
                                           : NF_NOT_READY;
}

// ---- Picking

static void add_file(nf_strings *files, const char *path)
{
    NF_EACH (char *, file, *files) {
        if (strcmp(*file, path) == 0) {
            return;
        }
    }
    NF_PUSH(*files, nf_string_copy(path));
}

static const char *room_ruleset(nf_room_view *room)
{
    const char *name = room->settings->ruleset;
    if (strlen(name) < NF_NAME_SIZE && nf_ruleset_built_in(name, -1, &(nf_ruleset){0})) {
        return name;
    }
    nf_app_notify(room->app, "A room needs a built-in ruleset, so this song has the standard one");
    return "standard";
}

void nf_room_pick(void *state, const nf_catalog_chart *chart)
{
    nf_room_view *room = state;
    const nf_catalog *catalog = room->library->catalog;
    const nf_catalog_song *charts = &catalog->songs.items[chart->song];
    nf_room_song song = {.rate = room->settings->values[NF_SET_RATE]};
    nf_set_label(song.title, chart->title);
    nf_set_label(song.artist, chart->artist);
    nf_set_label(song.ruleset, room_ruleset(room));
    nf_strings files = {0};
    const int first =
        NF_MAX(charts->first, (int)(chart - catalog->charts.items) - NF_MAX_ROOM_CHARTS + 1);
    for (int i = first; i < charts->first + charts->count && song.charts.count < NF_MAX_ROOM_CHARTS;
         i++) {
        const nf_catalog_chart *own = &catalog->charts.items[i];
        nf_room_chart *listed = &song.charts.items[song.charts.count++];
        *listed = (nf_room_chart){own->hash, .keys = own->keys,
                                  .rating = nf_catalog_rating(own, song.rate).overall};
        nf_set_label(listed->difficulty, *own->difficulty ? own->difficulty : own->title);
        room->last_chosen = own == chart ? *listed : room->last_chosen;
        add_file(&files, own->path);
    }
    nf_room_client_pick(room->client, &song, &files);
    nf_strings_free(&files);
}

// A host who has taken the room over can send the song only if they have all of it.
static void offer_song(nf_room_view *room)
{
    nf_room_client *client = room->client;
    const nf_room_song *song = &client->state.song;
    if (!nf_room_client_is_host(client) || client->picked_song >= song->number) {
        return;
    }
    nf_strings files = {0};
    int64_t found = 0;
    for (; nf_room_own_chart(room, found); found++) {
        add_file(&files, nf_room_own_chart(room, found)->path);
    }
    if (found == song->charts.count) {
        nf_room_client_offer_song(client, &files);
    }
    nf_strings_free(&files);
}

// ---- Getting ready

static void drop_loading(nf_room_view *room)
{
    if (room->loader) {
        nf_chart_loader_cancel(room->loader);
    }
    room->is_loader_wanted = false;
    nf_loaded_free(room->loaded);
    room->loaded = NULL;
}

static void tell_status(nf_room_view *room, int64_t index)
{
    nf_room_client_set_status(
        room->client, nf_room_own_chart(room, index) ? NF_SEAT_CHOOSING : NF_SEAT_LACKS_SONG,
        index);
}

void nf_room_unready(nf_room_view *room)
{
    if (room->client->is_in_match) { // It is too late: the match opens with the next frame.
        return;
    }
    drop_loading(room);
    if (room->client->status == NF_SEAT_READY) {
        tell_status(room, room->client->chart);
    }
}

void nf_room_choose_chart(nf_room_view *room, int64_t index)
{
    nf_room_client *client = room->client;
    if (index < 0 || index >= client->state.song.charts.count || index == client->chart) {
        return;
    }
    room->last_chosen = client->state.song.charts.items[index];
    drop_loading(room);
    if (client->status == NF_SEAT_WANTS_SONG) {
        nf_room_client_set_status(client, NF_SEAT_WANTS_SONG, index);
    } else {
        tell_status(room, index);
    }
}

// Seed 0 draws a chart's random parts as the library did, so everyone has the same notes.
static void start_loading(nf_room_view *room, int64_t wall_us)
{
    const nf_room_song *song = &room->client->state.song;
    const nf_catalog_chart *chart = nf_room_own_chart(room, room->client->chart);
    const nf_short_text number = nf_format_decimal(chart->number, 0);
    nf_play_request request = nf_play_request_of(chart->path, number.text, room->settings, wall_us);
    request.ruleset = song->ruleset;
    request.options.rate = song->rate;
    request.options.seed = 0;
    request.options.modifiers &= ~(unsigned)NF_EASIER_MODIFIERS;
    request.match = NF_MATCH_PLAYER;
    nf_play_request_follow(&request, room->settings);
    room->loader = nf_chart_loader_start(&request, NULL, false);
}

static void update_loading(nf_room_view *room, int64_t wall_us)
{
    nf_room_client *client = room->client;
    if (room->loader && nf_chart_loader_is_done(room->loader)) {
        // If it was cancelled and the player has asked again since, another starts below.
        room->is_loader_wanted &= nf_chart_loader_progress(room->loader)->cancelled;
        room->loaded = nf_loaded_if_playable(nf_chart_loader_finish(room->loader, room->problems),
                                             room->problems);
        room->loader = NULL;
        if (room->loaded) {
            nf_room_client_set_ready(client, client->chart, nf_loaded_unmodified(room->loaded),
                                     &room->loaded->request.options);
        }
    }
    if (room->is_loader_wanted && !room->loader) {
        start_loading(room, wall_us);
    }
    if (room->loaded && client->status != NF_SEAT_READY && !client->is_in_match) {
        drop_loading(room);
    }
}

void nf_room_toggle_ready(nf_room_view *room, int64_t wall_us)
{
    nf_room_client *client = room->client;
    switch (nf_room_readiness(room)) {
    case NF_SONG_MISSING:
        nf_room_client_set_status(client, NF_SEAT_WANTS_SONG, client->chart);
        break;
    case NF_SONG_AWAITED:
    case NF_SONG_COMING:
        tell_status(room, client->chart);
        break;
    case NF_NOT_READY:
        room->is_loader_wanted = true;
        room->shows_standings &= client->state.is_playing;
        update_loading(room, wall_us);
        break;
    default:
        nf_room_unready(room);
    }
}

// ---- Following the room and the library

// The chart most like the last that was chosen: first one that is in the library, then one with as
// many keys, then the nearest in rating.
static int64_t likeliest_chart(const nf_room_view *room)
{
    const nf_room_song *song = &room->client->state.song;
    int64_t best = 0;
    double least = INFINITY;
    for (int64_t i = 0; i < song->charts.count; i++) {
        const nf_room_chart *chart = &song->charts.items[i];
        const double distance = fabs(chart->rating - room->last_chosen.rating) +
                                (chart->hash != room->last_chosen.hash) +
                                1e4 * (chart->keys != room->last_chosen.keys) +
                                1e6 * !nf_room_own_chart(room, i);
        best = distance < least ? i : best;
        least = fmin(least, distance);
    }
    return best;
}

void nf_room_restart_preview(nf_room_view *room, int64_t wall_us)
{
    const nf_catalog_chart *chart = nf_room_own_chart(room, likeliest_chart(room));
    nf_song_preview_select(&room->preview, chart ? chart->path : NULL, chart ? chart->number : 0,
                           wall_us);
    nf_art_service_choose(room->art, chart ? chart->path : "", 0, wall_us);
}

static void find_charts(nf_room_view *room, int64_t wall_us)
{
    nf_room_client *client = room->client;
    const nf_room_song *song = &client->state.song;
    const bool is_new = room->song != song->number;
    const bool had_chart = !is_new && has_chart(room, client->chart);
    room->song = song->number;
    room->generation = room->library->generation;
    for (int i = 0; i < song->charts.count; i++) {
        room->own_charts[i] =
            nf_catalog_find_chart(room->library->catalog, song->charts.items[i].hash);
    }
    if (!is_new && had_chart == has_chart(room, client->chart)) {
        return;
    }
    if (!client->is_in_match) {
        drop_loading(room);
    }
    room->is_importing = false;
    room->shows_standings &= !is_new || client->state.is_playing;
    tell_status(room, is_new ? likeliest_chart(room) : client->chart);
    nf_room_restart_preview(room, wall_us);
}

static void import_song(nf_room_view *room)
{
    nf_room_client *client = room->client;
    const char *package = nf_room_client_package(client);
    if (package && !room->is_importing) {
        nf_app_import(room->app, package);
        room->is_importing = true;
    } else if (room->is_importing && !room->library->scan.is_busy) {
        if (!nf_room_own_chart(room, client->chart)) {
            nf_fail(room->problems, NULL, "what the host sent does not hold this chart");
        }
        room->is_importing = false;
        tell_status(room, client->chart);
    }
}

void nf_room_follow_song(nf_room_view *room, int64_t wall_us)
{
    if (room->song != room->client->state.song.number ||
        room->generation != room->library->generation) {
        find_charts(room, wall_us);
    }
    offer_song(room);
    import_song(room);
    update_loading(room, wall_us);
}
