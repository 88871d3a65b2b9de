#include "server/room.h"

#include "judge/builtin_rulesets.h"

#define CHAT_INTERVAL_US (400 * NF_MS) // A line that comes sooner waits for the next sync.

static void add_chat(nf_room *room, const char *name, const char *text)
{
    nf_chat_line *line = &room->chat[++room->chat_lines % NF_CHAT_KEPT];
    line->number = room->chat_lines;
    nf_set_label(line->name, name);
    nf_set_label(line->text, text);
}

static void announce(nf_room *room, const nf_member *member, const char *deed)
{
    char *text = nf_string_printf("%s %s", member->player.name, deed);
    add_chat(room, "", text);
    free(text);
}

// ---- Seats

nf_member *nf_room_member(const nf_room *room, int64_t player)
{
    for (int i = 0; i < room->members.count; i++) {
        if (room->members.items[i].player.id == player) {
            return (nf_member *)&room->members.items[i];
        }
    }
    return NULL;
}

static nf_match_play *play_of(const nf_room *room, int64_t player)
{
    for (int i = 0; i < room->plays.count; i++) {
        if (room->plays.items[i]->standing.player == player) {
            return room->plays.items[i];
        }
    }
    return NULL;
}

static bool was_heard(const nf_room *room, int64_t player, int64_t since_us)
{
    const nf_member *member = nf_room_member(room, player);
    return member && member->heard_us >= since_us;
}

static void set_unready(nf_member *member, nf_seat_status status)
{
    nf_match_play_destroy(member->ready);
    member->ready = NULL;
    member->status = status;
}

static void clear_plays(nf_room *room)
{
    while (room->plays.count > 0) {
        nf_match_play_destroy(room->plays.items[--room->plays.count]);
    }
}

void nf_room_free(nf_room *room)
{
    for (int i = 0; i < room->members.count; i++) {
        nf_match_play_destroy(room->members.items[i].ready);
    }
    clear_plays(room);
}

// The longest in the room of those who are connected.
static void replace_absent_host(nf_room *room, int64_t now_us)
{
    for (int i = 0; i < room->members.count && !was_heard(room, room->host, now_us - NF_GIVE_UP_US);
         i++) {
        if (room->members.items[i].heard_us >= now_us - NF_CUT_OFF_US) {
            room->host = room->members.items[i].player.id;
            announce(room, &room->members.items[i], "is the host");
        }
    }
}

const char *nf_room_join(nf_room *room, const nf_player_info *player, int64_t now_us)
{
    for (int i = 0; i < NF_KICKS_KEPT; i++) {
        if (room->kicked[i] == player->id) {
            return "the host has removed you from the room";
        }
    }
    if (nf_room_member(room, player->id)) {
        return NULL;
    }
    if (room->members.count == NF_ROOM_SEATS) {
        return "the room is full, with 16 players";
    }
    nf_member *member = &room->members.items[room->members.count++];
    *member = (nf_member){*player, .heard_us = now_us, .said_us = now_us - CHAT_INTERVAL_US};
    announce(room, member, "has joined");
    replace_absent_host(room, now_us);
    return NULL;
}

static void unseat(nf_room *room, nf_member *member, const char *deed)
{
    nf_match_play *play = play_of(room, member->player.id);
    if (play) {
        nf_match_play_abandon(play);
    }
    announce(room, member, deed);
    nf_match_play_destroy(member->ready);
    const nf_member *last = &room->members.items[--room->members.count];
    memmove(member, member + 1, (size_t)(last - member) * sizeof *member);
}

void nf_room_leave(nf_room *room, int64_t player, int64_t now_us)
{
    nf_member *member = nf_room_member(room, player);
    if (member) {
        unseat(room, member, "has left");
        replace_absent_host(room, now_us);
    }
}

void nf_room_check_timeouts(nf_room *room, int64_t now_us)
{
    for (int64_t i = room->members.count - 1; i >= 0; i--) {
        if (room->members.items[i].heard_us < now_us - NF_UNSEAT_US) {
            unseat(room, &room->members.items[i], "has timed out");
        }
    }
    replace_absent_host(room, now_us);
}

static bool is_playing(const nf_room *room, int64_t now_us)
{
    bool any = false;
    for (int i = 0; i < room->plays.count; i++) {
        const nf_match_play *play = room->plays.items[i];
        any |= !nf_match_play_is_finished(play) &&
               was_heard(room, play->standing.player, now_us - NF_GIVE_UP_US);
    }
    return any;
}

// ---- What a sync asks for

// A game that knows of the match and sends no keys is not playing it: it has started again, say.
static bool take_keys(nf_room *room, int64_t player, const nf_room_sync *sync,
                      nf_problems *problems)
{
    nf_match_play *play = play_of(room, player);
    if (play && sync->keys.match == room->match) {
        return nf_match_play_add_keys(play, &sync->keys, problems);
    }
    if (play && sync->seen_match == room->match) {
        nf_match_play_abandon(play);
    }
    return true;
}

static bool take_status(const nf_room *room, nf_member *member, const nf_room_sync *sync,
                        nf_problems *problems)
{
    if (sync->seen_song != room->song.number || sync->seen_match != room->match) {
        return true; // It is about something that is over.
    }
    if (sync->status != NF_SEAT_READY || sync->ready.chart.keys > 0 ||
        sync->chart != member->chart) {
        set_unready(member, sync->status == NF_SEAT_READY ? NF_SEAT_CHOOSING : sync->status);
    }
    member->chart = sync->chart < room->song.charts.count ? sync->chart : 0;
    member->cannot_send_song = sync->cannot_send_song;
    if (sync->status != NF_SEAT_READY || sync->ready.chart.keys == 0) {
        return true;
    }
    member->ready =
        nf_match_play_create(&member->player, &sync->ready, &room->song, sync->chart, problems);
    member->status = member->ready ? NF_SEAT_READY : NF_SEAT_CHOOSING;
    return member->ready != NULL;
}

static void take_chat(nf_room *room, nf_member *member, const nf_room_sync *sync, int64_t now_us)
{
    if (*sync->say && sync->say_id != member->said_id &&
        now_us - member->said_us >= CHAT_INTERVAL_US) {
        add_chat(room, member->player.name, sync->say);
        member->said_id = sync->say_id;
        member->said_us = now_us;
    }
}

static bool pick_song(nf_room *room, const nf_room_song *song, nf_problems *problems)
{
    if (song->charts.count == 0 || !nf_ruleset_built_in(song->ruleset, -1, &(nf_ruleset){0})) {
        return nf_fail(problems, NULL, "a room needs a song with charts, and a built-in ruleset");
    }
    room->song = *song;
    for (int i = 0; i < room->members.count; i++) {
        set_unready(&room->members.items[i], NF_SEAT_CHOOSING);
        room->members.items[i].chart = 0;
        room->members.items[i].cannot_send_song = false;
    }
    return true;
}

// One who is cut off just then starts when their link is back.
static bool can_start(const nf_member *member, int64_t now_us)
{
    return member->ready && member->heard_us >= now_us - NF_GIVE_UP_US;
}

static void start_match(nf_room *room, int64_t now_us)
{
    bool has_players = false;
    for (int i = 0; i < room->members.count; i++) {
        has_players |= can_start(&room->members.items[i], now_us);
    }
    if (!has_players || is_playing(room, now_us)) {
        return;
    }
    clear_plays(room);
    room->match++;
    nf_set_label(room->match_title, room->song.title);
    for (int i = 0; i < room->members.count; i++) {
        nf_member *member = &room->members.items[i];
        if (can_start(member, now_us)) {
            room->plays.items[room->plays.count++] = member->ready;
            member->ready = NULL;
        }
        set_unready(member, member->status == NF_SEAT_READY ? NF_SEAT_CHOOSING : member->status);
    }
}

static bool obey_host(nf_room *room, const nf_room_sync *sync, int64_t now_us,
                      nf_problems *problems)
{
    nf_member *kicked = sync->kick != room->host ? nf_room_member(room, sync->kick) : NULL;
    if (kicked) {
        room->kicked[room->kicks++ % NF_KICKS_KEPT] = sync->kick;
        unseat(room, kicked, "was removed by the host");
    }
    if (sync->start == room->match + 1 && sync->seen_song == room->song.number) {
        start_match(room, now_us);
    }
    return sync->pick.number != room->song.number + 1 || pick_song(room, &sync->pick, problems);
}

// ---- The answer

static int by_standing(const void *left, const void *right)
{
    const nf_standing *a = left;
    const nf_standing *b = right;
    return a->accuracy != b->accuracy ? NF_COMPARE(b->accuracy, a->accuracy)
                                      : NF_COMPARE(b->max_combo, a->max_combo);
}

static void describe_seats(const nf_room *room, int64_t now_us, nf_room_state *out)
{
    for (int i = 0; i < room->members.count; i++) {
        const nf_member *member = &room->members.items[i];
        nf_seat *seat = &out->seats.items[out->seats.count++];
        *seat = (nf_seat){member->player.id, .status = member->status, .chart = member->chart,
                          .is_connected = member->heard_us >= now_us - NF_CUT_OFF_US,
                          .cannot_send_song = member->cannot_send_song};
        nf_set_label(seat->name, member->player.name);
    }
}

static void describe_match(const nf_room *room, const nf_room_sync *sync, int64_t now_us,
                           nf_room_state *out)
{
    out->match = room->match;
    out->is_playing = is_playing(room, now_us);
    nf_set_label(out->match_title, room->match_title);
    for (int i = 0; i < room->plays.count; i++) {
        const nf_match_play *play = room->plays.items[i];
        const int64_t player = play->standing.player;
        nf_standing *standing = &out->standings.items[out->standings.count++];
        *standing = play->standing;
        if (!nf_match_play_is_finished(play) && !was_heard(room, player, now_us - NF_CUT_OFF_US)) {
            standing->status = NF_STANDING_CUT_OFF;
        }
        out->keys_taken = player == out->you ? (int64_t)play->play.inputs.count : out->keys_taken;
        if (player == sync->watch) {
            out->watched = nf_match_play_keys(play, sync->watch_from);
            out->watched.match = room->match;
        }
    }
    nf_sort(out->standings.items, (size_t)out->standings.count, sizeof(nf_standing), by_standing);
}

static void describe_room(const nf_room *room, const nf_room_sync *sync, int64_t now_us,
                          nf_room_state *out)
{
    out->host = room->host;
    if (sync->seen_song != room->song.number) {
        out->song = room->song;
    }
    describe_seats(room, now_us, out);
    describe_match(room, sync, now_us, out);
    for (int64_t number = NF_MAX(sync->seen_chat, room->chat_lines - NF_CHAT_KEPT) + 1;
         number <= room->chat_lines && out->chat.count < NF_CHAT_PAGE; number++) {
        out->chat.items[out->chat.count++] = room->chat[number % NF_CHAT_KEPT];
    }
}

bool nf_room_sync_member(nf_room *room, int64_t player, const nf_room_sync *sync, int64_t now_us,
                         nf_room_state *out, nf_problems *problems)
{
    nf_member *member = nf_room_member(room, player);
    member->heard_us = now_us;
    bool ok = take_keys(room, player, sync, problems);
    ok = take_status(room, member, sync, problems) && ok;
    take_chat(room, member, sync, now_us);
    out->you = player;
    out->said_id = member->said_id;
    ok = (player != room->host || obey_host(room, sync, now_us, problems)) && ok;
    if (sync->leaves) {
        nf_room_leave(room, player, now_us);
    }
    nf_room_check_timeouts(room, now_us);
    describe_room(room, sync, now_us, out);
    return ok;
}

nf_room_summary nf_room_summarize(const nf_room *room, int64_t now_us)
{
    const nf_member *host = nf_room_member(room, room->host);
    nf_room_summary summary = {.players = room->members.count,
                               .is_playing = is_playing(room, now_us)};
    nf_set_label(summary.host, host ? host->player.name : "");
    nf_set_label(summary.title, room->song.title);
    return summary;
}

size_t nf_room_count_notes(const nf_room *room)
{
    size_t notes = 0;
    for (int i = 0; i < room->members.count; i++) {
        const nf_match_play *ready = room->members.items[i].ready;
        notes += ready ? nf_match_play_size(ready) : 0;
    }
    for (int i = 0; i < room->plays.count; i++) {
        notes += nf_match_play_size(room->plays.items[i]);
    }
    return notes;
}
