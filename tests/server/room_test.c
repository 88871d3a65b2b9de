// A room's rules, on a clock that the test moves.
#include "support/online.h"

#include "judge/autoplay.h"
#include "protocol/packed.h"
#include "server/room.h"

typedef struct table {
    nf_room room;
    nf_chart chart;
    int64_t now_us;
    nf_room_state state;
    nf_problems problems;
} table;

static const char *join(table *t, int64_t id)
{
    nf_player_info player = {id, ""};
    snprintf(player.name, sizeof player.name, "P%d", (int)id);
    return nf_room_join(&t->room, &player, t->now_us);
}

// As from a game that has seen the latest song and match. It frees the sync's texts.
static const nf_room_state *sync_as(table *t, int64_t player, nf_room_sync sync)
{
    sync.seen_song = t->room.song.number;
    sync.seen_match = t->room.match;
    nf_message_free(nf_room_state_fields, &t->state);
    memset(&t->state, 0, sizeof t->state);
    nf_room_sync_member(&t->room, player, &sync, t->now_us, &t->state, &t->problems);
    nf_message_free(nf_room_sync_fields, &sync);
    return &t->state;
}

static void set_ready(table *t, int64_t player, const nf_chart *chart, nf_play_options options)
{
    sync_as(t, player,
            (nf_room_sync){.status = NF_SEAT_READY,
                           .ready = nf_play_message_of(chart, &options, NULL)});
}

static table *open_table(int players)
{
    table *t = NF_NEW(table);
    t->chart = steady_chart(40);
    t->now_us = 1000 * NF_SECOND;
    for (int id = 1; id <= players; id++) {
        assert_null(join(t, id));
    }
    nf_room_sync sync = {.pick = room_song_of(&t->chart, 1)};
    sync.pick.number = 1;
    sync_as(t, 1, sync);
    return t;
}

static void start_match(table *t)
{
    for (int i = 0; i < t->room.members.count; i++) {
        set_ready(t, t->room.members.items[i].player.id, &t->chart, nf_play_options_default());
    }
    assert_true(sync_as(t, 1, (nf_room_sync){.status = NF_SEAT_READY, .start = t->room.match + 1})
                    ->is_playing);
}

static void close_table(table *t)
{
    assert_int_equal(t->problems.counts[NF_ERROR], 0);
    nf_message_free(nf_room_state_fields, &t->state);
    nf_room_free(&t->room);
    nf_chart_free(&t->chart);
    free(t);
}

static void assert_refused(table *t, const char *cause)
{
    assert_non_null(nf_problems_worst(&t->problems));
    assert_contains(nf_problems_worst(&t->problems)->message, cause);
    nf_problems_clear(&t->problems);
}

TEST(a_room_seats_sixteen_and_keeps_out_whoever_was_removed)
{
    table *t = open_table(NF_ROOM_SEATS);
    assert_contains(join(t, 17), "full");
    assert_int_equal(sync_as(t, 2, (nf_room_sync){.kick = 3})->seats.count, 16); // Not the host.
    assert_int_equal(sync_as(t, 1, (nf_room_sync){.kick = 3})->seats.count, 15);
    assert_contains(join(t, 3), "removed");
    assert_null(join(t, 17));
    close_table(t);
}

TEST(a_room_goes_on_when_its_host_leaves_or_falls_silent)
{
    table *t = open_table(3);
    assert_int_equal(sync_as(t, 1, (nf_room_sync){.leaves = true})->host, 2);
    t->now_us += NF_GIVE_UP_US - NF_SECOND;
    assert_int_equal(sync_as(t, 3, (nf_room_sync){0})->host, 2);
    assert_false(t->state.seats.items[0].is_connected);
    t->now_us += 2 * NF_SECOND;
    assert_int_equal(sync_as(t, 3, (nf_room_sync){0})->host, 3);
    t->now_us += NF_UNSEAT_US;
    assert_int_equal(sync_as(t, 3, (nf_room_sync){0})->seats.count, 1);
    close_table(t);
}

TEST(only_the_hosts_notes_rules_and_rate_can_be_readied)
{
    table *t = open_table(2);
    nf_chart easier = steady_chart(39);
    set_ready(t, 2, &easier, nf_play_options_default());
    assert_refused(t, "other notes");
    nf_play_options options = nf_play_options_default();
    options.rate = 0.5;
    set_ready(t, 2, &t->chart, options);
    assert_refused(t, "ruleset and rate");
    options.rate = 1;
    options.modifiers = NF_NO_HOLDS;
    set_ready(t, 2, &t->chart, options);
    assert_refused(t, "easier");
    assert_int_equal(sync_as(t, 1, (nf_room_sync){.start = 1})->match, 0);
    nf_chart_free(&easier);
    close_table(t);
}

TEST(keys_that_are_lost_repeated_or_reordered_give_the_same_result)
{
    nf_random random = {5};
    table *t = open_table(1);
    const nf_play_options options = nf_play_options_default();
    const int64_t first_us = t->chart.notes.items[0].start.us;
    for (int round = 0; round < 50; round++) {
        start_match(t);
        nf_inputs inputs = random_inputs(&random, &t->chart);
        nf_play home = nf_play_replay(&t->chart, &options, &inputs);
        const int64_t count = (int64_t)home.inputs.count;
        while (t->state.is_playing) {
            const int64_t from = nf_random_between(&random, 0, count);
            const int64_t end = nf_random_between(&random, from, NF_MIN(from + 30, count));
            const nf_key_stream keys = {
                t->room.match, from,
                nf_pack_inputs(home.inputs.items + from, (size_t)(end - from), first_us),
                end < count ? home.inputs.items[end].time_us - first_us : 0,
                .is_finished = end == count};
            sync_as(t, 1, (nf_room_sync){.keys = keys});
        }
        assert_near(t->state.standings.items[0].accuracy, nf_play_accuracy(&home), 0);
        assert_int_equal(t->state.standings.items[0].max_combo, home.score.max_combo);
        assert_int_equal(t->state.keys_taken, count);
        assert_int_equal(t->state.standings.items[0].status, NF_STANDING_FINISHED);
        nf_play_free(&home);
        free(inputs.items);
    }
    close_table(t);
}

TEST(a_match_waits_for_a_player_who_is_cut_off_and_takes_their_keys_late)
{
    table *t = open_table(2);
    start_match(t);
    t->now_us += 10 * NF_SECOND;
    const nf_room_sync finished = {.keys = {1, .is_finished = true}};
    assert_true(sync_as(t, 1, finished)->is_playing);
    assert_int_equal(nf_room_standing(&t->state, 2)->status, NF_STANDING_CUT_OFF);
    t->now_us += NF_GIVE_UP_US;
    assert_false(sync_as(t, 1, finished)->is_playing);

    nf_inputs inputs = nf_autoplay(&t->chart, (nf_play_options[]){nf_play_options_default()});
    char *keys = nf_pack_inputs(inputs.items, inputs.count, t->chart.notes.items[0].start.us);
    sync_as(t, 2, (nf_room_sync){.keys = {1, 0, keys, .is_finished = true}});
    assert_int_equal(t->state.standings.items[0].player, 2);
    assert_near(t->state.standings.items[0].accuracy, 100, 0);
    free(inputs.items);
    close_table(t);
}

TEST(a_game_that_comes_back_without_its_play_has_left_the_match)
{
    table *t = open_table(1);
    start_match(t);
    assert_false(sync_as(t, 1, (nf_room_sync){0})->is_playing);
    assert_int_equal(t->state.standings.items[0].status, NF_STANDING_LEFT);
    close_table(t);
}

TEST(all_that_a_play_holds_counts_towards_the_limit)
{
    table *t = open_table(1);
    nf_play_message ready =
        nf_play_message_of(&t->chart, (nf_play_options[]){nf_play_options_default()}, NULL);
    ready.chart.tempo = nf_string_copy("0 0 0 0 120 4 2 0 0 60");
    sync_as(t, 1, (nf_room_sync){.status = NF_SEAT_READY, .ready = ready, .start = 1});
    assert_int_equal(nf_room_count_notes(&t->room), 40 + 2);
    char *keys = nf_string_copy("0+0 1-0 1+0 1-0 1+0 1-0 1+0 1-0");
    sync_as(t, 1, (nf_room_sync){.keys = {1, 0, keys, .is_finished = true}});
    assert_int_equal(nf_room_count_notes(&t->room), 1);
    close_table(t);
}

TEST(a_line_that_is_sent_twice_is_said_once)
{
    table *t = open_table(1);
    const int64_t before = t->room.chat_lines;
    for (int i = 0; i < 3; i++, t->now_us += NF_SECOND) {
        sync_as(t, 1, (nf_room_sync){.say_id = 7 + i / 2, .say = "gg", .seen_chat = before});
    }
    assert_int_equal(t->state.chat.count, 2);
    close_table(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_room_seats_sixteen_and_keeps_out_whoever_was_removed),
        sandboxed(a_room_goes_on_when_its_host_leaves_or_falls_silent),
        sandboxed(only_the_hosts_notes_rules_and_rate_can_be_readied),
        sandboxed(keys_that_are_lost_repeated_or_reordered_give_the_same_result),
        sandboxed(a_match_waits_for_a_player_who_is_cut_off_and_takes_their_keys_late),
        sandboxed(a_game_that_comes_back_without_its_play_has_left_the_match),
        sandboxed(a_line_that_is_sent_twice_is_said_once),
        sandboxed(all_that_a_play_holds_counts_towards_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
