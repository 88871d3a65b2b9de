#include "client/room_client.h"

#include "judge/builtin_rulesets.h"
#include "os/network.h"
#include "protocol/packed.h"

#include <inttypes.h>

#define SYNC_INTERVAL_US (250 * NF_MS)
#define CUT_OFF_US (3 * NF_SECOND)
#define TRANSFER_RETRY_US (5 * NF_SECOND)

// Short, because after a cut a new connection gets through sooner than the old one's retries.
enum { PATIENCE_SECONDS = 3 };
enum { MAX_CHAT_LINES = 200, MAX_UNSAID = 20, KEYS_PER_SYNC = 5000 };

typedef struct nf_sync_job {
    nf_job *job;
    // The one before. Its thread has long ended when this one is done, so joining it then cannot
    // make a frame wait for a thread of low priority.
    nf_job *ended_job;
    // The job's, until it is done.
    nf_connection *connection;
    char *route;
    nf_room_sync request;
    nf_room_state reply;
    nf_status status;
    nf_problems problems;
} sync_job;

const nf_seat *nf_room_seat(const nf_room_state *state, int64_t player)
{
    for (int i = 0; i < state->seats.count; i++) {
        if (state->seats.items[i].player == player) {
            return &state->seats.items[i];
        }
    }
    return NULL;
}

int nf_room_count_ready(const nf_room_state *state)
{
    int ready = 0;
    for (int i = 0; i < state->seats.count; i++) {
        ready +=
            state->seats.items[i].status == NF_SEAT_READY && state->seats.items[i].is_connected;
    }
    return ready;
}

const nf_standing *nf_room_standing(const nf_room_state *state, int64_t player)
{
    for (int i = 0; i < state->standings.count; i++) {
        if (state->standings.items[i].player == player) {
            return &state->standings.items[i];
        }
    }
    return NULL;
}

int nf_order_standings(const nf_room_state *state, const nf_standing *live,
                       const nf_standing *out[NF_ROOM_SEATS])
{
    int own = -1;
    for (int i = 0; i < state->standings.count; i++) {
        out[i] = &state->standings.items[i];
        own = own < 0 && out[i]->player == live->player ? i : own;
    }
    if (own < 0) {
        return -1;
    }
    for (; own > 0 && out[own - 1]->accuracy < live->accuracy; own--) {
        out[own] = out[own - 1];
    }
    for (; own + 1 < state->standings.count && out[own + 1]->accuracy > live->accuracy; own++) {
        out[own] = out[own + 1];
    }
    out[own] = live;
    return own;
}

// ---- Sending

static void run_sync(void *context, nf_progress *progress, nf_problems *unused)
{
    (void)unused;
    sync_job *sync = context;
    const nf_call call = {"POST",
                          sync->route,
                          nf_room_sync_fields,
                          &sync->request,
                          nf_room_state_fields,
                          &sync->reply,
                          .patience_seconds = PATIENCE_SECONDS};
    sync->status = nf_connection_call(sync->connection, &call, progress, &sync->problems);
}

static void clear_sync(sync_job *sync)
{
    nf_problems_clear(&sync->problems);
    nf_message_free(nf_room_sync_fields, &sync->request);
    nf_message_free(nf_room_state_fields, &sync->reply);
    memset(&sync->reply, 0, sizeof sync->reply);
}

static nf_key_stream untaken_keys(const nf_room_client *client)
{
    const nf_inputs *inputs = &client->inputs;
    const size_t from = NF_MIN((size_t)client->state.keys_taken, inputs->count);
    const size_t end = NF_MIN(from + KEYS_PER_SYNC, inputs->count);
    nf_key_stream keys = client->keys;
    keys.from = (int64_t)from;
    keys.inputs = end > from ? nf_pack_inputs(inputs->items + from, end - from, 0) : NULL;
    if (end < inputs->count) {
        keys.until_us = inputs->items[end].time_us;
        keys.is_finished = false;
    }
    return keys;
}

static bool cannot_send_song(const nf_room_client *client)
{
    const bool has_failed =
        client->transfer && !client->is_fetching && nf_song_transfer_has_failed(client->transfer);
    return nf_room_client_is_host(client) &&
           (has_failed || client->picked_song < client->state.song.number);
}

static void start_sync(nf_room_client *client, int64_t wall_us)
{
    const nf_room_state *state = &client->state;
    nf_room_sync *request = &client->sync->request;
    *request = client->next;
    nf_message_copy_texts(nf_room_sync_fields, request);
    request->seen_song = state->song.number;
    request->seen_match = state->match;
    request->seen_chat = client->chat.count > 0 ? NF_LAST(client->chat).number : 0;
    request->status = client->status;
    request->chart = client->chart;
    request->cannot_send_song = cannot_send_song(client);
    if (client->keys.match > 0) {
        request->keys = untaken_keys(client);
    }
    if (client->unsaid.count > 0) {
        request->say_id = client->unsaid.items[0].number;
        nf_set_label(request->say, client->unsaid.items[0].text);
    }
    request->watch = client->watched.player;
    request->watch_from = (int64_t)client->watched.inputs.count;
    client->sent_us = wall_us;
    client->has_news = client->has_news_of_status = client->has_news_of_song = false;
    client->sync->job = nf_job_start(run_sync, client->sync, NF_JOB_LOW);
}

// ---- Receiving

static void forget_ready_message(nf_room_client *client)
{
    nf_play_message_free(&client->next.ready);
    memset(&client->next.ready, 0, sizeof client->next.ready);
}

static void set_choosing(nf_room_client *client)
{
    forget_ready_message(client);
    client->status = NF_SEAT_CHOOSING;
}

static bool is_same_song(const nf_room_song *a, const nf_room_song *b)
{
    bool is_same = a->number == b->number && strcmp(a->ruleset, b->ruleset) == 0 &&
                   a->rate == b->rate && a->charts.count == b->charts.count;
    for (int i = 0; is_same && i < a->charts.count; i++) {
        is_same = a->charts.items[i].hash == b->charts.items[i].hash;
    }
    return is_same;
}

// Its number may have gone to another song: an earlier pick whose reply was lost, or a new host's.
static void settle_pick(nf_room_client *client)
{
    nf_room_song *pick = &client->next.pick;
    const nf_room_song *song = &client->state.song;
    const bool is_taken = is_same_song(pick, song);
    const bool is_overtaken = !is_taken && song->number >= pick->number;
    if (nf_room_client_is_host(client) && (client->has_news_of_song || is_overtaken)) {
        client->picked_song = pick->number = song->number + 1;
    } else {
        client->picked_song = is_taken ? pick->number : 0;
        memset(pick, 0, sizeof *pick);
    }
}

// What the player has asked for since `request` was made is still to be sent.
static void settle_requests(nf_room_client *client, const nf_room_sync *request,
                            const nf_room_state *reply)
{
    nf_room_sync *next = &client->next;
    if (next->pick.number > 0) {
        settle_pick(client);
    }
    next->start = next->start == request->start ? 0 : next->start;
    next->kick = next->kick == request->kick ? 0 : next->kick;
    if (client->unsaid.count > 0 && client->unsaid.items[0].number == reply->said_id) {
        memmove(client->unsaid.items, client->unsaid.items + 1,
                --client->unsaid.count * sizeof *client->unsaid.items);
    }
    client->is_over |= request->leaves;
}

// The server drops a player's chart if it refuses it, or has given their seat up.
static void settle_readiness(nf_room_client *client, const nf_room_sync *request)
{
    const nf_seat *seat = nf_room_seat(&client->state, client->state.you);
    if (request->status != NF_SEAT_READY || client->status != NF_SEAT_READY ||
        client->has_news_of_status) {
        return;
    }
    if (seat && seat->status == NF_SEAT_READY) {
        forget_ready_message(client);
    } else {
        set_choosing(client);
    }
}

static void run_discard(void *context, nf_progress *progress, nf_problems *problems)
{
    (void)progress;
    (void)problems;
    nf_song_transfer_destroy(context);
}

static void discard_transfer(nf_room_client *client)
{
    if (client->transfer) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers.
        NF_PUSH(client->discards, nf_job_start(run_discard, client->transfer, NF_JOB_LOW));
        client->transfer = NULL;
    }
}

static void begin_song(nf_room_client *client)
{
    set_choosing(client);
    client->chart = 0;
    discard_transfer(client);
    client->retry_transfer_us = -NF_FOREVER;
}

static void begin_match(nf_room_client *client, bool was_ready)
{
    const nf_standing *own = nf_room_standing(&client->state, client->state.you);
    client->is_in_match = was_ready && own && own->status < NF_STANDING_FINISHED;
    client->keys = (nf_key_stream){.match = client->is_in_match ? client->state.match : 0,
                                   .until_us = -NF_MAX_TIME_US};
    client->inputs.count = 0;
    if (client->status == NF_SEAT_READY) {
        set_choosing(client);
    }
    client->watched.is_finished = true; // No more of the last match will come.
}

static void take_chat(nf_room_client *client, const nf_room_state *reply)
{
    for (int i = 0; i < reply->chat.count; i++) {
        if (client->chat.count == MAX_CHAT_LINES) {
            memmove(client->chat.items, client->chat.items + 1,
                    --client->chat.count * sizeof *client->chat.items);
        }
        NF_PUSH(client->chat, reply->chat.items[i]);
    }
}

static void take_watched_keys(nf_watched_play *watched, const nf_room_sync *request,
                              const nf_key_stream *keys)
{
    if (!watched->is_finished && request->watch == watched->player && keys->match > 0 &&
        (size_t)keys->from == watched->inputs.count) {
        watched->is_finished =
            nf_unpack_inputs(keys->inputs, NF_MAX_KEYS, 0, &watched->inputs) || keys->is_finished;
        watched->until_us = keys->until_us;
    }
}

static void take_reply(nf_room_client *client, const nf_room_sync *request, nf_room_state *reply,
                       nf_problems *problems)
{
    const bool was_ready = client->status == NF_SEAT_READY;
    const bool has_new_song =
        reply->song.number > 0 && reply->song.number != client->state.song.number;
    const bool has_new_match = reply->match != client->state.match;
    if (!has_new_song) {
        reply->song = client->state.song;
    } else if (!nf_ruleset_built_in(reply->song.ruleset, -1, &(nf_ruleset){0})) {
        reply->song.charts.count = 0; // Any other name could be that of a file here.
        nf_fail(problems, NULL, "the room's ruleset, \"%s\", is unknown here", reply->song.ruleset);
    }
    client->state = *reply;
    client->state.watched.inputs = NULL; // It stays the reply's.
    settle_requests(client, request, reply);
    settle_readiness(client, request);
    if (has_new_match) {
        begin_match(client, was_ready);
    }
    if (has_new_song) {
        begin_song(client);
    }
    take_chat(client, reply);
    take_watched_keys(&client->watched, request, &reply->watched);
    if (*reply->refusal) {
        nf_fail(problems, NULL, "%s", reply->refusal);
    }
}

// A link that is down is shown by `is_connected`, and not by an error four times a second.
static bool finish_sync(nf_room_client *client, int64_t wall_us, nf_problems *problems)
{
    sync_job *sync = client->sync;
    const nf_status status = sync->status;
    const bool is_refused = status != NF_STATUS_OK && !nf_is_passing_failure(status);
    nf_job_finish(&sync->ended_job, NULL);
    sync->ended_job = sync->job;
    sync->job = NULL;
    if (is_refused && !sync->request.leaves) {
        nf_problems_move(&sync->problems, problems);
    }
    client->is_over |= is_refused;
    if (status == NF_STATUS_OK) {
        client->heard_us = wall_us;
        take_reply(client, &sync->request, &sync->reply, problems);
    }
    clear_sync(sync);
    return status == NF_STATUS_OK;
}

// ---- The song's package

static bool should_send_song(const nf_room_client *client)
{
    const nf_room_state *state = &client->state;
    bool is_wanted = false;
    for (int i = 0; i < state->seats.count; i++) {
        is_wanted |= state->seats.items[i].status == NF_SEAT_WANTS_SONG;
    }
    return is_wanted && state->song_bytes == 0 && nf_room_client_is_host(client) &&
           client->picked_song == state->song.number;
}

// One that is interrupted is tried again with no error, as a sync is.
static void poll_transfer(nf_room_client *client, int64_t wall_us, nf_problems *problems)
{
    nf_problems found = {0};
    const nf_transfer_status status = nf_song_transfer_poll(client->transfer, &found);
    if (status == NF_TRANSFER_FAILED) {
        nf_problems_move(&found, problems);
    }
    nf_problems_clear(&found);
    if (status == NF_TRANSFER_FAILED && client->is_fetching &&
        client->status == NF_SEAT_WANTS_SONG) {
        nf_room_client_set_status(client, NF_SEAT_LACKS_SONG, client->chart);
    }
    if (status == NF_TRANSFER_INTERRUPTED) {
        discard_transfer(client);
        client->retry_transfer_us = wall_us + TRANSFER_RETRY_US;
    } else if (client->is_fetching && client->status != NF_SEAT_WANTS_SONG) {
        discard_transfer(client);
    }
}

static void update_transfer(nf_room_client *client, int64_t wall_us, nf_problems *problems)
{
    while (client->discards.count > 0 && nf_job_is_done(NF_LAST(client->discards))) {
        nf_job_finish(&client->discards.items[--client->discards.count], NULL);
    }
    if (client->transfer) {
        poll_transfer(client, wall_us, problems);
    }
    const bool sends = should_send_song(client);
    const bool fetches = client->status == NF_SEAT_WANTS_SONG && client->state.song_bytes > 0;
    if (!client->transfer && client->is_connected && (sends || fetches) &&
        wall_us >= client->retry_transfer_us) {
        const nf_room_song *song = &client->state.song;
        client->is_fetching = !sends;
        client->transfer = nf_song_transfer_start(
            &(nf_song_transfer_spec){&client->account, client->room, song->number, song->title,
                                     sends ? &client->chart_files : NULL, client->received_folder});
    }
}

float nf_room_client_transfer_fraction(const nf_room_client *client)
{
    return client->transfer ? nf_song_transfer_fraction(client->transfer) : NAN;
}

const char *nf_room_client_package(const nf_room_client *client)
{
    return client->transfer && client->is_fetching && client->status == NF_SEAT_WANTS_SONG
               ? nf_song_transfer_package(client->transfer)
               : NULL;
}

// ---- The owner's calls

nf_room_client *nf_room_client_open(const nf_account *account, int64_t room,
                                    const char *received_folder)
{
    nf_room_client *client = NF_NEW(nf_room_client);
    client->account = *account;
    client->room = room;
    client->received_folder = nf_string_copy(received_folder);
    client->sent_us = client->heard_us = client->retry_transfer_us = -NF_FOREVER;
    client->sync = NF_NEW(sync_job);
    client->sync->connection = nf_connection_open(account);
    client->sync->route = nf_string_printf("/rooms/%" PRId64, room);
    return client;
}

void nf_room_client_destroy(nf_room_client *client)
{
    if (!client) {
        return;
    }
    nf_job_abort(&client->sync->job);
    nf_job_finish(&client->sync->ended_job, NULL);
    clear_sync(client->sync);
    nf_connection_close(client->sync->connection);
    free(client->sync->route);
    free(client->sync);
    nf_song_transfer_destroy(client->transfer);
    NF_EACH (nf_job *, job, client->discards) {
        nf_job_finish(job, NULL);
    }
    free(client->discards.items);
    nf_message_free(nf_room_sync_fields, &client->next);
    nf_strings_free(&client->chart_files);
    free(client->received_folder);
    free(client->watched.inputs.items);
    free(client->inputs.items);
    free(client->unsaid.items);
    free(client->chat.items);
    free(client);
}

bool nf_room_client_update(nf_room_client *client, int64_t wall_us, nf_problems *problems)
{
    const bool has_state =
        nf_job_is_done(client->sync->job) && finish_sync(client, wall_us, problems);
    client->is_connected = !client->is_over && wall_us - client->heard_us < CUT_OFF_US;
    if (!client->sync->job && !client->is_over &&
        (client->has_news || wall_us - client->sent_us >= SYNC_INTERVAL_US)) {
        start_sync(client, wall_us);
    }
    update_transfer(client, wall_us, problems);
    return has_state;
}

void nf_room_client_leave(nf_room_client *client)
{
    client->next.leaves = client->has_news = true;
}

void nf_room_client_say(nf_room_client *client, const char *text)
{
    if (*nf_skip_spaces(text) && client->unsaid.count < MAX_UNSAID) {
        NF_PUSH(client->unsaid, (nf_chat_line){.number = nf_secret_id()});
        nf_set_label(NF_LAST(client->unsaid).text, nf_skip_spaces(text));
        client->has_news = true;
    }
}

void nf_room_client_set_status(nf_room_client *client, nf_seat_status status, int64_t chart)
{
    set_choosing(client);
    client->status = status;
    client->chart = chart;
    client->has_news = client->has_news_of_status = true;
}

void nf_room_client_set_ready(nf_room_client *client, int64_t index, const nf_chart *chart,
                              const nf_play_options *options)
{
    nf_room_client_set_status(client, NF_SEAT_READY, index);
    client->next.ready = nf_play_message_of(chart, options, NULL);
}

void nf_room_client_offer_song(nf_room_client *client, const nf_strings *chart_files)
{
    client->picked_song = client->state.song.number;
    nf_strings_free(&client->chart_files);
    client->chart_files = (nf_strings){0};
    NF_EACH (char *, path, *chart_files) {
        NF_PUSH(client->chart_files, nf_string_copy(*path));
    }
}

void nf_room_client_pick(nf_room_client *client, const nf_room_song *song,
                         const nf_strings *chart_files)
{
    nf_room_client_offer_song(client, chart_files);
    client->next.pick = *song;
    client->picked_song = client->next.pick.number = client->state.song.number + 1;
    client->has_news = client->has_news_of_song = true;
}

void nf_room_client_start(nf_room_client *client)
{
    client->next.start = client->state.match + 1;
    client->has_news = true;
}

void nf_room_client_kick(nf_room_client *client, int64_t player)
{
    client->next.kick = player;
    client->has_news = true;
}

void nf_room_client_report(nf_room_client *client, const nf_play *play)
{
    if (!client->is_in_match) {
        return;
    }
    const int64_t first_us = play->chart->origin.first_us;
    while (client->inputs.count < play->inputs.count) {
        nf_input input = play->inputs.items[client->inputs.count];
        input.time_us -= first_us;
        NF_PUSH(client->inputs, input);
    }
    const int64_t until_us = nf_judge_time(play->judge) - first_us;
    if (llabs(until_us) <= NF_MAX_TIME_US) { // It is neither yet to start, nor given up.
        client->keys.until_us = until_us;
    }
}

void nf_room_client_finish(nf_room_client *client, const nf_play *play, bool has_left)
{
    if (play) {
        nf_room_client_report(client, play);
    }
    if (client->is_in_match) {
        client->keys.is_finished = client->has_news = true;
        client->keys.has_left = has_left;
        client->is_in_match = false;
    }
}

void nf_room_client_watch(nf_room_client *client, int64_t player)
{
    free(client->watched.inputs.items);
    client->watched = (nf_watched_play){player, .until_us = -NF_FOREVER};
    client->has_news = true;
}
