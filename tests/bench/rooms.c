// Whole matches, played by the game's own room client: by 500 players, and across a bad link.
#include "bench/bench.h"

#include "bench/bad_link.h"
#include "client/calls.h"
#include "os/clock.h"
#include "os/network.h"
#include "support/online.h"

typedef struct bot {
    nf_room_client *client;
    nf_play play;
    nf_inputs inputs;
    size_t fed;
    int64_t began_us; // Of its match; 0 before it.
    int64_t heard_us; // When it last got a state.
} bot;

typedef struct crowd {
    NF_ARRAY(bot) bots; // Each sixteenth is a host.
    nf_chart chart;
    double speed;         // Of song time.
    measurements gaps_ms; // Between the states that a player gets in a match.
    int64_t longest_update_us;
} crowd;

static void add_bot(crowd *c, const char *address)
{
    const size_t index = c->bots.count;
    const nf_account account = join_at(address, keep(nf_string_printf("Bot %zu", index)));
    nf_room_summary room = {.id = index > 0 ? NF_LAST(c->bots).client->room : 0};
    const bool is_host = index % NF_ROOM_SEATS == 0;
    if (is_host) {
        nf_connection *connection = nf_connection_open(&account);
        assert_int_equal(nf_open_room(connection, &room, NULL, NULL), NF_STATUS_OK);
        nf_connection_close(connection);
    }
    const nf_play_options options = nf_play_options_default();
    NF_PUSH(c->bots, (bot){nf_room_client_open(&account, room.id, "songs"),
                           nf_play_start(&c->chart, &options),
                           .inputs = random_inputs(&(nf_random){index}, &c->chart)});
    if (is_host) {
        const nf_room_song song = room_song_of(&c->chart, 1);
        nf_room_client_pick(NF_LAST(c->bots).client, &song, &(nf_strings){0});
    }
}

static void get_ready(const crowd *c, const bot *b)
{
    const nf_room_state *state = &b->client->state;
    const size_t index = (size_t)(b - c->bots.items);
    size_t ready = 0;
    for (int i = 0; i < state->seats.count; i++) {
        ready +=
            state->seats.items[i].status == NF_SEAT_READY && state->seats.items[i].is_connected;
    }
    if (state->song.number > 0 && b->client->status != NF_SEAT_READY) {
        nf_room_client_set_ready(b->client, 0, &c->chart,
                                 (nf_play_options[]){nf_play_options_default()});
    } else if (index % NF_ROOM_SEATS == 0 &&
               ready == NF_MIN(c->bots.count - index, NF_ROOM_SEATS)) {
        nf_room_client_start(b->client);
    }
}

static void play_on(const crowd *c, bot *b, int64_t now_us)
{
    b->began_us = b->began_us ? b->began_us : now_us;
    const int64_t song_us = llround((double)(now_us - b->began_us) * c->speed);
    b->fed = nf_play_feed(&b->play, &b->inputs, b->fed, song_us);
    nf_play_advance(&b->play, song_us);
    nf_room_client_report(b->client, &b->play);
    if (b->fed == b->inputs.count && nf_judge_is_finished(b->play.judge)) {
        nf_room_client_finish(b->client, &b->play, false);
    }
}

static bool has_seen_the_end(const bot *b)
{
    const nf_room_state *state = &b->client->state;
    return state->match > 0 && !state->is_playing && !b->client->is_in_match;
}

// Returns whether anyone is yet to see the end.
static bool update(crowd *c)
{
    bool goes_on = false;
    NF_EACH (bot, b, c->bots) {
        const int64_t now_us = nf_wall_us();
        const int64_t cpu_us = thread_cpu_us();
        const bool has_state = nf_room_client_update(b->client, now_us, NULL);
        assert_false(b->client->is_over);
        if (b->client->is_in_match) {
            c->longest_update_us = NF_MAX(c->longest_update_us, thread_cpu_us() - cpu_us);
            play_on(c, b, now_us);
        } else if (has_state && b->client->state.match == 0) {
            get_ready(c, b);
        }
        if (has_state && b->client->is_in_match) {
            NF_PUSH(c->gaps_ms, (double)(now_us - b->heard_us) / NF_MS);
        }
        b->heard_us = has_state ? now_us : b->heard_us;
        goes_on |= !has_seen_the_end(b);
    }
    nf_sleep(8 * NF_MS);
    return goes_on;
}

// Frees the crowd.
static void report(crowd *c)
{
    size_t agreed = 0;
    size_t pairs = 0;
    NF_EACH (const bot, viewer, c->bots) {
        NF_EACH (const bot, b, c->bots) {
            const nf_standing *standing =
                nf_room_standing(&viewer->client->state, b->client->state.you);
            pairs += viewer->client->room == b->client->room;
            agreed += standing && standing->status == NF_STANDING_FINISHED &&
                      standing->accuracy == nf_play_accuracy(&b->play) &&
                      standing->max_combo == b->play.score.max_combo;
        }
    }
    printf("%zu of %zu standings agree with the player's own result\n", agreed, pairs);
    printf("Between standings: median %.0f ms, 99th percentile %.0f, longest %.0f\n",
           percentile(&c->gaps_ms, 50), percentile(&c->gaps_ms, 99), percentile(&c->gaps_ms, 100));
    printf("The most that a frame spent on the room: %.2f ms of CPU\n",
           (double)c->longest_update_us / NF_MS);
    NF_EACH (bot, b, c->bots) {
        nf_room_client_destroy(b->client);
        nf_play_free(&b->play);
        free(b->inputs.items);
    }
    free(c->bots.items);
    free(c->gaps_ms.items);
    nf_chart_free(&c->chart);
}

static crowd make_crowd(int notes, double speed)
{
    crowd c = {.chart = steady_chart(notes), .speed = speed};
    nf_chart_modify(&c.chart, 0, 0);
    return c;
}

static double cpu_seconds(pid_t id)
{
    const char *field = strrchr(contents(keep(nf_string_printf("/proc/%d/stat", (int)id))), ')');
    for (int i = 0; i < 12; i++) {
        field = strchr(field + 1, ' ');
    }
    char *system_ticks;
    const double user_ticks = strtod(field, &system_ticks);
    return (user_ticks + strtod(system_ticks, NULL)) / 100;
}

void measure_full_rooms(void)
{
    enum { PLAYERS = 500, NOTES = 3000, SPEED = 5, LONGEST_SECONDS = 180 };
    nf_raise_open_file_limit();
    const server_process server = start_server_process("0");
    printf("An empty server: %.0f MiB\n", peak_mib(server.process.id));
    crowd c = make_crowd(NOTES, SPEED);
    while (c.bots.count < PLAYERS) {
        add_bot(&c, server.url);
    }
    const int64_t began_us = nf_wall_us();
    const double cpu_before = cpu_seconds(server.process.id);
    while (update(&c) && nf_wall_us() - began_us < LONGEST_SECONDS * NF_SECOND) {
    }
    printf("%d players, with %d notes each: a peak of %.0f MiB, and %.0f%% of a core\n", PLAYERS,
           NOTES, peak_mib(server.process.id),
           100 * (cpu_seconds(server.process.id) - cpu_before) /
               nf_seconds(nf_wall_us() - began_us));
    report(&c);
    kill_server_process(server);
}

void measure_bad_link(void)
{
    enum { PLAYERS = 8, NOTES = 800, CUT_FROM = 12, CUT_UNTIL = 22, LONGEST_SECONDS = 150 };
    bad_link link = {.delay_us = 200 * NF_MS, .loss_percent = 5};
    if (!bad_link_start(&link)) {
        puts("The bad link needs root, for a network namespace and a TUN device.");
        return;
    }
    const server_process server = start_server_process(BAD_LINK_HOST);
    crowd c = make_crowd(NOTES, 1);
    while (c.bots.count < PLAYERS) {
        add_bot(&c, keep(nf_string_printf("10.77.0.%zu", c.bots.count + 2)));
    }
    const int64_t began_us = nf_wall_us();
    while (update(&c) && nf_wall_us() - began_us < LONGEST_SECONDS * NF_SECOND) {
        const bot *host = &c.bots.items[0];
        const double second = host->began_us ? nf_seconds(nf_wall_us() - host->began_us) : 0;
        link.cut = second >= CUT_FROM && second < CUT_UNTIL ? 2 : 0;
    }
    printf("%d players, 200 ms each way, %d of %d packets lost, and the host cut off for %d s\n",
           PLAYERS, link.lost, link.lost + link.passed, CUT_UNTIL - CUT_FROM);
    report(&c);
    kill_server_process(server);
    bad_link_stop(&link);
}
