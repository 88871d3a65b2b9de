// A play that has travelled is judged exactly as it was at home, and goes on the right board.
#include "support/testing.h"

#include "judge/builtin_rulesets.h"
#include "protocol/packed.h"
#include "protocol/play_message.h"

#include <stdio.h>

static nf_play_options options_for(const char *ruleset, const nf_chart *chart)
{
    nf_play_options options = nf_play_options_default();
    assert_true(nf_ruleset_built_in(ruleset, chart->osu_od, &options.rules));
    return options;
}

// Frees the message.
static nf_received_play after_travelling(nf_play_message message)
{
    nf_text text = nf_message_write(nf_play_message_fields, &message);
    nf_play_message read = {0};
    nf_received_play received;
    assert_true(nf_message_read(nf_play_message_fields, "m", &text, &read, NULL));
    assert_true(nf_play_message_unpack(&read, &received, NULL));
    nf_play_message_free(&read);
    nf_play_message_free(&message);
    free(text.items);
    return received;
}

static bool is_same_board(nf_board_key a, nf_board_key b)
{
    return strcmp(a.chart.hex, b.chart.hex) == 0 && strcmp(a.ruleset, b.ruleset) == 0 &&
           a.rate == b.rate && a.modifiers == b.modifiers;
}

static void vary_chart(nf_chart *chart, nf_random *random)
{
    chart->osu_od = (double)nf_random_between(random, -10, 100) / 10;
    chart->bms_judge_rank = (double)nf_random_between(random, 0, 3) * 40;
    chart->bms_total = (double)nf_random_between(random, 0, 1) * 333.3;
    chart->scratch_lanes = (uint32_t)nf_random_between(random, 0, 1);
    chart->offset_us = nf_random_between(random, -999999, 999999);
    NF_PUSH(chart->timing.bpms, (nf_beat_value){0, 133.3});
    NF_PUSH(chart->timing.bpms, (nf_beat_value){7.0 / 3, 410});
    NF_PUSH(chart->timing.stops, (nf_beat_value){9, 0.37});
    nf_chart_build_tempo(chart);
}

TEST(a_server_judges_every_play_as_the_game_did)
{
    static const char *const rulesets[] = {
        "standard",   "osu", "osu-stable", "osu-stable-v2-od9-hr",
        "etterna-j7", "itg", "quaver",     "beatoraja"};
    nf_random random = {18};
    for (size_t round = 0; round < 400; round++) {
        nf_chart chart = random_chart(&random, 150, 40 * NF_MS);
        vary_chart(&chart, &random);
        nf_play_options options = options_for(rulesets[round % NF_COUNT(rulesets)], &chart);
        if (round % 5 == 0) {
            snprintf(options.rules.name, sizeof options.rules.name, "mine");
        }
        options.rate = (double)nf_random_between(&random, 10, 40) * 0.05;
        options.modifiers = (unsigned)nf_random_between(&random, 0, 2 * NF_EX_HARD_GAUGE - 1);
        options.seed = nf_random_next(&random);
        nf_chart played = nf_chart_copy(&chart);
        nf_chart_modify(&played, options.modifiers, options.seed);
        nf_inputs inputs = random_inputs(&random, &played);
        nf_play home = nf_play_replay(&played, &options, &inputs);

        nf_received_play received =
            after_travelling(nf_play_message_of(&chart, &options, &home.inputs));
        nf_play away = nf_play_replay(&received.chart, &received.options, &received.inputs);
        assert_same_outcomes(&home, &away);
        assert_true(nf_play_accuracy(&home) == nf_play_accuracy(&away));
        assert_string_equal(nf_play_letter(&home), nf_play_letter(&away));
        assert_true(is_same_board(received.board, nf_board_key_of(&chart, &options)));
        nf_play_free(&away);
        nf_received_play_free(&received);
        nf_play_free(&home);
        free(inputs.items);
        nf_chart_free(&played);
        nf_chart_free(&chart);
    }
}

static nf_board_key board_of(const char *members, const char *ruleset, unsigned modifiers)
{
    nf_chart chart = chart_from(members);
    nf_play_options options = options_for(ruleset, &chart);
    options.modifiers = modifiers;
    const nf_board_key key = nf_board_key_of(&chart, &options);
    nf_chart_free(&chart);
    return key;
}

#define NOTES "'notes': [{'time': 1, 'lane': 0}, {'time': 1.5, 'lane': 2, 'length': 1}]"

TEST(a_board_goes_by_what_changes_the_judging_and_nothing_else)
{
    const nf_board_key plain = board_of(NOTES, "standard", 0);
    // Servers store this name: it is sha256sum of "4 0 0.0 0.0 0.0 0\n\n0t0 500000h2+1000000".
    assert_string_equal(plain.chart.hex,
                        "09779d857992c531f691d8a37f331d04aa950d19eda941b2cd2801af792cfe6a");
    assert_true(is_same_board(
        plain, board_of("'title': 'Other', 'osu_od': 3, 'bpm': 60, 'offset': 7, 'notes': "
                        "[{'beat': 0, 'lane': 0}, {'beat': 0.5, 'lane': 2, 'length': 1}]",
                        "STANDARD", 0)));
    assert_true(
        is_same_board(plain, board_of(NOTES, "standard", NF_MIRROR | NF_NO_MINES | NF_FAR_COVER)));
    assert_false(is_same_board(plain, board_of(NOTES, "standard", NF_NO_HOLDS)));
    assert_false(is_same_board(plain, board_of(NOTES, "standard", NF_S_RANDOM)));
    assert_false(is_same_board(plain, board_of(NOTES, "quaver", 0)));
    assert_true(
        is_same_board(board_of(NOTES, "osu", 0), board_of("'osu_od': 8, " NOTES, "osu", 0)));
    assert_false(
        is_same_board(board_of(NOTES, "osu", 0), board_of("'osu_od': 0, " NOTES, "osu", 0)));
    assert_false(is_same_board(board_of(NOTES, "beatoraja", 0),
                               board_of("'bms_judge_rank': 300, " NOTES, "beatoraja", 0)));
}

TEST(rules_that_claim_a_built_in_name_are_not_believed)
{
    nf_chart chart = chart_from(NOTES);
    nf_play_message message =
        nf_play_message_of(&chart, (nf_play_options[]){nf_play_options_default()}, NULL);
    message.rules =
        json_text("{'grades': [{'name': 'a', 'window_ms': 999, 'worth': 1}, {'name': 'b'}]}").items;
    nf_received_play received = after_travelling(message);
    assert_int_equal(received.options.rules.grades[0].window_us,
                     nf_ruleset_standard().grades[0].window_us);
    nf_received_play_free(&received);
    nf_chart_free(&chart);
}

TEST(a_play_that_could_not_have_happened_is_refused)
{
    static const char *const cases[][3] = {
        {"", "", "no note at its start"},
        {"5t0", "", "no note at its start"},
        {"0t4", "", "outside the chart's lanes"},
        {"0t-1", "", "malformed"},
        {"0h0", "", "malformed"},
        {"0t0 0t0", "", "overlap"},
        {"0h0+9 5t0", "", "overlap"},
        {"0t1 0t0", "", "out of order"},
        {"0t0 -5t1", "", "malformed"},
        {"0t0 9223372036854775807t1", "", "outside the chart's lanes or times"},
        {"0t0", "0+4", "outside the chart's lanes"},
        {"0t0", "0+0 -1-0", "out of order"},
        {"0t0", "0+0 ", "malformed"},
        {"0t0", "0", "malformed"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        const nf_play_message message = {{4, .notes = (char *)cases[i][0]},
                                         .ruleset = "standard",
                                         .rate = 1,
                                         .inputs = (char *)cases[i][1]};
        nf_received_play received;
        nf_problems problems = {0};
        assert_false(nf_play_message_unpack(&message, &received, &problems));
        assert_contains(nf_problems_worst(&problems)->message, cases[i][2]);
        nf_problems_clear(&problems);
        nf_received_play_free(&received);
    }
}

TEST(a_tempo_map_travels_to_the_last_bit)
{
    nf_random random = {7};
    nf_tempo sent = {0};
    nf_tempo received = {0};
    for (int i = 0; i < 1000; i++) {
        const double bpm = (double)nf_random_between(&random, 100, 4000) / 10;
        NF_PUSH(sent, (nf_tempo_point){.beat = i / 3.0, .seconds = i * 60 / bpm, .bpm = bpm});
    }
    char *text = nf_pack_tempo(&sent);
    assert_null(nf_unpack_tempo(text, &received));
    char *again = nf_pack_tempo(&received);
    assert_string_equal(again, text);
    free(again);
    free(text);
    free(received.items);
    free(sent.items);
}

// Unpacks 5,000 notes or key events in one lane, `step_us` apart.
static const char *unpack_run(bool of_keys, int step_us)
{
    nf_text text = {0};
    nf_notes notes = {0};
    nf_inputs inputs = {0};
    for (int i = 0; i < 5000; i++) {
        nf_text_printf(&text, "%s%d%c0", i ? " " : "", step_us, of_keys ? '+' : 't');
    }
    const char *cause = of_keys ? nf_unpack_inputs(text.items, 4, 0, &inputs)
                                : nf_unpack_notes(text.items, 4, 0, &notes);
    free(inputs.items);
    free(notes.items);
    free(text.items);
    return cause;
}

TEST(a_lane_too_dense_to_judge_quickly_is_refused)
{
    assert_null(unpack_run(false, 2000));
    assert_contains(unpack_run(false, 1999), "more notes in 2 seconds");
    assert_null(unpack_run(true, 1000));
    assert_contains(unpack_run(true, 999), "more key events in 2 seconds");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_judges_every_play_as_the_game_did),
        cmocka_unit_test(a_board_goes_by_what_changes_the_judging_and_nothing_else),
        cmocka_unit_test(rules_that_claim_a_built_in_name_are_not_believed),
        cmocka_unit_test(a_play_that_could_not_have_happened_is_refused),
        cmocka_unit_test(a_tempo_map_travels_to_the_last_bit),
        cmocka_unit_test(a_lane_too_dense_to_judge_quickly_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
