// Games in a room, over real sockets on loopback.
#include "support/online.h"
#include "support/sound.h"

#include "client/calls.h"
#include "files/song_file.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"

enum { HOST, GUEST, WATCHER, PLAYERS };

typedef struct party {
    nf_server *server;
    nf_room_client *clients[PLAYERS];
    bool is_cut[PLAYERS]; // Such a game is not updated, so it says and hears nothing.
    nf_problems problems;
} party;

// Its clock runs fast, so that syncs follow each other closely.
static void update(party *p)
{
    for (int i = 0; i < PLAYERS; i++) {
        if (!p->is_cut[i]) {
            nf_room_client_update(p->clients[i], 10 * nf_wall_us(), &p->problems);
        }
    }
}

#define until(p, condition) await((update(p), (condition)))

static party open_party(void)
{
    static const char *const names[PLAYERS] = {"Host", "<b>Guest</b>", "見る人"};
    party p = {.server = start_server(0, false)};
    nf_room_summary room = {0};
    for (int i = 0; i < PLAYERS; i++) {
        const nf_account account = join_as(p.server, names[i]);
        nf_connection *connection = nf_connection_open(&account);
        assert_int_equal(
            nf_open_room(connection, i == HOST ? &room : &(nf_room_summary){0}, NULL, NULL),
            i == HOST ? NF_STATUS_OK : NF_STATUS_CONFLICT);
        nf_connection_close(connection);
        p.clients[i] = nf_room_client_open(&account, room.id, "received");
    }
    until(&p, p.clients[HOST]->state.seats.count == PLAYERS);
    return p;
}

static void close_party(party *p)
{
    for (int i = 0; i < PLAYERS; i++) {
        nf_room_client_destroy(p->clients[i]);
    }
    nf_server_stop(p->server);
    assert_string_equal(keep(take_problems(&p->problems).items), "");
}

static void pick(party *p, const nf_chart *charts, int count, const char *path)
{
    const nf_room_song song = room_song_of(charts, count);
    nf_room_client_pick(p->clients[HOST], &song, &(nf_strings){(char *[]){(char *)path}, 1, 1});
    until(p, p->clients[HOST]->state.song.number && p->clients[GUEST]->state.song.number &&
                 p->clients[WATCHER]->state.song.number);
}

static bool has_final_result(const nf_room_client *client)
{
    const nf_room_state *state = &client->state;
    return state->standings.count == 2 &&
           state->standings.items[0].status == NF_STANDING_FINISHED &&
           state->standings.items[1].status == NF_STANDING_FINISHED;
}

TEST(every_side_agrees_on_a_match_through_a_cut)
{
    nf_random random = {3};
    party p = open_party();
    nf_chart charts[2] = {random_chart(&random, 200, 60 * NF_MS), steady_chart(300)};
    nf_play_options options = nf_play_options_default();
    options.modifiers = NF_MIRROR;
    pick(&p, charts, 2, "unused");
    nf_play plays[2];
    nf_inputs inputs[2];
    for (int i = HOST; i <= GUEST; i++) {
        nf_room_client_set_ready(p.clients[i], i, &charts[i], &options);
        nf_chart_modify(&charts[i], options.modifiers, 0);
        inputs[i] = random_inputs(&random, &charts[i]);
        plays[i] = nf_play_start(&charts[i], &options);
    }
    until(&p, p.clients[GUEST]->state.you &&
                  nf_room_seat(&p.clients[HOST]->state, p.clients[GUEST]->state.you)->status ==
                      NF_SEAT_READY);
    nf_room_client_start(p.clients[HOST]);
    until(&p, p.clients[HOST]->is_in_match && p.clients[GUEST]->is_in_match &&
                  p.clients[WATCHER]->state.is_playing);
    assert_false(p.clients[WATCHER]->is_in_match);
    nf_room_client_watch(p.clients[WATCHER], p.clients[GUEST]->state.you);

    size_t fed[2] = {0};
    for (int64_t us = 0; fed[HOST] < inputs[HOST].count || fed[GUEST] < inputs[GUEST].count;
         us += 200 * NF_MS) {
        p.is_cut[GUEST] = us > 4 * NF_SECOND && us < 14 * NF_SECOND;
        for (int i = HOST; i <= GUEST; i++) {
            fed[i] = nf_play_feed(&plays[i], &inputs[i], fed[i], us);
            nf_play_advance(&plays[i], us);
            nf_room_client_report(p.clients[i], &plays[i]);
        }
        update(&p);
        nf_sleep(5 * NF_MS);
    }
    p.is_cut[GUEST] = false;
    for (int i = HOST; i <= GUEST; i++) {
        nf_play_advance(&plays[i], NF_FOREVER);
        nf_room_client_finish(p.clients[i], &plays[i], false);
    }
    for (int side = 0; side < PLAYERS; side++) {
        until(&p, has_final_result(p.clients[side]));
        for (int i = HOST; i <= GUEST; i++) {
            const nf_standing *standing =
                nf_room_standing(&p.clients[side]->state, p.clients[i]->state.you);
            assert_true(standing->accuracy == nf_play_accuracy(&plays[i]));
            assert_int_equal(standing->max_combo, plays[i].score.max_combo);
        }
    }
    const nf_watched_play *watched = &p.clients[WATCHER]->watched;
    until(&p, watched->is_finished);
    assert_int_equal(watched->inputs.count, plays[GUEST].inputs.count);
    assert_int_equal(NF_LAST(watched->inputs).time_us + charts[GUEST].origin.first_us,
                     NF_LAST(plays[GUEST].inputs).time_us);
    for (int i = HOST; i <= GUEST; i++) {
        nf_play_free(&plays[i]);
        free(inputs[i].items);
        nf_chart_free(&charts[i]);
    }
    close_party(&p);
}

TEST(a_song_is_picked_though_the_reply_to_the_last_pick_was_lost)
{
    party p = open_party();
    nf_chart charts[2] = {steady_chart(10), steady_chart(20)};
    const nf_room_song first = room_song_of(&charts[0], 1);
    const nf_room_song second = room_song_of(&charts[1], 1);
    nf_room_client *host = p.clients[HOST];
    // The host's own pick, whose reply its game never sees.
    p.is_cut[HOST] = true;
    nf_room_client *unheard = nf_room_client_open(&host->account, host->room, "received");
    nf_room_client_pick(unheard, &first, &(nf_strings){0});
    nf_room_client_update(unheard, 0, NULL);
    until(&p, p.clients[GUEST]->state.song.number == 1);
    nf_room_client_destroy(unheard);

    nf_room_client_pick(host, &second, &(nf_strings){0});
    p.is_cut[HOST] = false;
    until(&p, p.clients[GUEST]->state.song.number == 2);
    assert_true(p.clients[GUEST]->state.song.charts.items[0].hash == second.charts.items[0].hash);
    nf_chart_free(&charts[0]);
    nf_chart_free(&charts[1]);
    close_party(&p);
}

TEST(chat_arrives_in_order_as_text)
{
    party p = open_party();
    nf_room_client_say(p.clients[GUEST], "'); DROP TABLE players; --");
    nf_room_client_say(p.clients[GUEST], "%s\x1b[2J");
    const nf_room_client *host = p.clients[HOST];
    until(&p, NF_LAST(host->chat).text[0] == '%');
    assert_string_equal(NF_LAST(host->chat).text, "%s\uFFFD[2J");
    assert_string_equal(NF_LAST(host->chat).name, "<b>Guest</b>");
    assert_string_equal(host->chat.items[host->chat.count - 2].text, "'); DROP TABLE players; --");
    close_party(&p);
}

TEST(a_song_goes_to_whoever_asks_for_it_without_the_hosts_other_files)
{
    write_json(
        "received/song/c.json",
        "{'audio': 'a.wav', 'background': '../../photo.png', 'notes': [{'time': 1, 'lane': 0}]}");
    write_clicks((click_track){"received/song/a.wav", WAV_16, 8000, 1, 30, 1, 1});
    write_json("photo.png", "private");
    const char *path = keep(nf_path_resolve("received/song/c.json"));
    nf_song song;
    assert_int_equal(nf_song_read(path, (nf_read_options){0}, &song, NULL), NF_READ_OK);
    party p = open_party();
    pick(&p, song.items, 1, path);
    nf_room_client_set_status(p.clients[WATCHER], NF_SEAT_LACKS_SONG, 0);
    nf_room_client_set_status(p.clients[GUEST], NF_SEAT_WANTS_SONG, 0);
    until(&p, nf_room_client_package(p.clients[GUEST]));
    assert_null(p.clients[WATCHER]->transfer);

    nf_song_file file;
    assert_true(nf_song_file_open(nf_room_client_package(p.clients[GUEST]), (nf_read_options){0},
                                  &file, NULL));
    assert_int_equal(nf_chart_hash(&file.song.items[0]), nf_chart_hash(&song.items[0]));
    assert_string_equal(nf_chart_text(&file.song.items[0], NF_BACKGROUND), "");
    const char *audio = keep(nf_path_join(keep(nf_path_folder(file.paths.items[0])), "a.wav"));
    assert_int_equal(nf_file_stat(audio).size, nf_file_stat("received/song/a.wav").size);
    nf_song_file_close(&file);
    nf_song_free(&song);
    close_party(&p);
}

TEST(a_player_is_told_of_being_removed_and_of_the_room_closing)
{
    party p = open_party();
    until(&p, p.clients[GUEST]->state.you);
    nf_room_client_kick(p.clients[HOST], p.clients[GUEST]->state.you);
    until(&p, p.clients[GUEST]->is_over);
    assert_contains(keep(take_problems(&p.problems).items), "the host has removed you");
    nf_room_client_leave(p.clients[HOST]);
    until(&p, p.clients[HOST]->is_over && nf_room_client_is_host(p.clients[WATCHER]));
    nf_server_close_rooms(p.server);
    until(&p, p.clients[WATCHER]->is_over);
    assert_contains(keep(take_problems(&p.problems).items), "the room has closed");
    close_party(&p);
}

TEST(a_player_takes_the_place_that_their_live_accuracy_earns)
{
    const nf_room_state room = {
        .standings = {3, {{1, .accuracy = 90}, {2, .accuracy = 80}, {3, .accuracy = 70}}}};
    const nf_standing *order[NF_ROOM_SEATS];
    assert_int_equal(nf_order_standings(&room, &(nf_standing){3, .accuracy = 95}, order), 0);
    assert_true(order[1]->player == 1 && order[2]->player == 2);
    assert_int_equal(nf_order_standings(&room, &(nf_standing){1, .accuracy = 75}, order), 1);
    assert_true(order[0]->player == 2 && order[2]->player == 3);
    assert_int_equal(nf_order_standings(&room, &(nf_standing){4, .accuracy = 99}, order), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(every_side_agrees_on_a_match_through_a_cut),
        sandboxed(chat_arrives_in_order_as_text),
        sandboxed(a_song_goes_to_whoever_asks_for_it_without_the_hosts_other_files),
        sandboxed(a_player_is_told_of_being_removed_and_of_the_room_closing),
        sandboxed(a_song_is_picked_though_the_reply_to_the_last_pick_was_lost),
        sandboxed(a_player_takes_the_place_that_their_live_accuracy_earns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
