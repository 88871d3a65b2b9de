#include "support/testing.h"

#include "judge/autoplay.h"

static void assert_judged(const char *notes, double rate, const char *keys, const char *want)
{
    nf_play_options options = nf_play_options_default();
    options.rate = rate;
    assert_judged_on(options, notes, keys, want);
}

#define TAP "{'time': 1, 'lane': 0}"

TEST(windows_include_their_edges)
{
    static const char *const cases[][2] = {
        {"v975", "0:perfect"},   {"v1025", "0:perfect"}, {"v1025.001", "0:great"},
        {"v950", "0:great"},     {"v949.999", "0:good"}, {"v1090", "0:good"},
        {"v1090.001", "0:bad"},  {"v865", "0:bad"},      {"v1135", "0:bad"},
        {"v1135.001", "0:miss"}, {"v864.999", "0:miss"}, {"v864.999 ^900 v1000", "0:perfect"},
        {"", "0:miss"}};
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_judged(TAP, 1, cases[i][0], cases[i][1]);
    }
}

TEST(windows_are_real_time_at_any_rate)
{
    assert_judged(TAP, 1.5, "v1037.5", "0:perfect");
    assert_judged(TAP, 1.5, "v1037.501", "0:great");
    assert_judged(TAP, 0.5, "v1012.501", "0:great");
    assert_judged(TAP, 2, "v1270", "0:bad");
}

TEST(a_press_takes_the_earliest_close_note_else_the_nearest)
{
    const char *pair = TAP ", {'time': 1.1, 'lane': 0}";
    assert_judged(pair, 1, "v1090", "0:good 1:miss");
    assert_judged(pair, 1, "v1091", "1:perfect 0:miss");
    assert_judged(pair, 1, "v1091 ^1095 v1100", "1:perfect 0:bad");
    const char *apart = TAP ", {'time': 1.22, 'lane': 0}";
    assert_judged(apart, 1, "v1109", "0:bad 1:miss");
    assert_judged(apart, 1, "v1110", "0:bad 1:miss");
    assert_judged(apart, 1, "v1111", "1:bad 0:miss");
}

TEST(a_hold_must_be_kept_until_135_ms_before_its_end)
{
    const char *hold = "{'time': 1, 'lane': 0, 'length': 1}";
    assert_judged(hold, 1, "v1000 ^1865", "0:perfect 0t:perfect");
    assert_judged(hold, 1, "v1000 ^1864.999", "0:perfect 0t:miss");
    assert_judged(hold, 1, "v1130", "0:bad 0t:perfect");
    assert_judged(hold, 1, "v1000 ^1200 v1210 ^2000", "0:perfect 0t:miss");
    assert_judged(hold, 1, "v1200 ^2000", "0:miss 0t:miss");
    assert_judged("{'time': 1, 'lane': 0, 'length': 0.05}", 1, "v1100", "0:bad 0t:perfect");
}

TEST(a_roll_needs_a_press_every_350_ms)
{
    const char *roll = "{'time': 1, 'lane': 0, 'length': 0.835, 'type': 'roll'}";
    assert_judged(roll, 1, "v1000 ^1010 v1350 ^1360", "0:perfect 0t:perfect");
    assert_judged(roll, 1, "v1000 ^1010 v1349.999 ^1360", "0:perfect 0t:miss");
    assert_judged(roll, 1, "v1000 ^1010 v1350.001 ^1360 v1500", "0:perfect 0t:miss");
    assert_judged(roll, 1, "v1000", "0:perfect 0t:miss");
}

TEST(a_mine_goes_off_under_a_key_within_25_ms)
{
    const char *mine = "{'time': 1, 'lane': 0, 'type': 'mine'}";
    assert_judged(mine, 1, "v0 ^974.999 v1025.001", "");
    assert_judged(mine, 1, "v0 ^975", "0*:miss");
    assert_judged(mine, 1, "v1025", "0*:miss");
    assert_judged(mine, 1, "v0 ^5000", "0*:miss");
    assert_judged(mine, 1, "v990 ^995 v1000", "0*:miss");
}

TEST(a_lift_is_hit_by_a_release)
{
    const char *lift = "{'time': 1, 'lane': 0, 'type': 'lift'}";
    assert_judged(lift, 1, "v500 ^1030", "0:great");
    assert_judged(lift, 1, "v1000", "0:miss");
}

TEST(an_old_timestamp_is_clamped_in_the_replay_too)
{
    nf_chart chart = chart_from("'notes': [" TAP "]");
    nf_play_options options = nf_play_options_default();
    nf_play play = nf_play_start(&chart, &options);
    nf_play_advance(&play, 1030 * NF_MS);
    nf_play_key(&play, (nf_input){NF_SECOND, 0, true});
    assert_int_equal(play.inputs.items[0].time_us, 1030 * NF_MS);
    assert_int_equal(play.score.counts[1], 1);
    nf_play_free(&play);
    nf_chart_free(&chart);
}

TEST(the_score_adds_up)
{
    nf_play_options options = nf_play_options_default();
    options.rate = 2;
    nf_score score = {0};
    static const nf_outcome outcomes[] = {{0, 20000, 0, NF_HIT, 0, false, false},
                                          {0, -60000, 0, NF_HIT, 1, false, false},
                                          {0, 0, 0, NF_TAIL, 0, false, false},
                                          {0, 220000, 0, NF_HIT, 3, false, false},
                                          {0, 0, 0, NF_MISSED, 4, false, false}};
    for (size_t i = 0; i < NF_COUNT(outcomes); i++) {
        nf_score_add(&score, &options, &outcomes[i]);
    }
    assert_near(nf_score_accuracy(&score, &options.rules), 60, 0);
    assert_int_equal(score.max_combo, 3);
    assert_near(score.mean_ms, 30, 1e-9); // Of 10, -30 and 110.
    assert_near(nf_score_stddev_ms(&score), sqrt((400 + 3600 + 6400) / 3.0), 1e-9);
    static const struct {
        double accuracy;
        const char *letter;
    } letters[] = {{99, "SS"}, {98.99, "S"}, {95, "S"},   {90, "A"},
                   {80, "B"},  {70, "C"},    {69.99, "D"}};
    for (size_t i = 0; i < NF_COUNT(letters); i++) {
        assert_string_equal(
            nf_score_letter(
                &(nf_score){.judgements = 1, .points = letters[i].accuracy, .possible = 100},
                &options.rules),
            letters[i].letter);
    }
}

TEST(the_frame_rate_does_not_change_the_outcomes)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        nf_random random = {seed};
        nf_chart chart = random_chart(&random, 120, 5 * NF_MS);
        nf_inputs inputs = random_inputs(&random, &chart);
        nf_play_options options = nf_play_options_default();
        options.rate = (double)nf_random_between(&random, 10, 40) / 20;
        nf_play whole = nf_play_replay(&chart, &options, &inputs);
        nf_play framed = nf_play_start(&chart, &options);
        int64_t longest_ms = nf_random_between(&random, 1, 700);
        size_t next = 0;
        for (int64_t now_us = -NF_SECOND;
             next < inputs.count || !nf_judge_is_finished(framed.judge);) {
            now_us += NF_MS * nf_random_between(&random, 0, longest_ms);
            next = nf_play_feed(&framed, &inputs, next, now_us);
            nf_play_advance(&framed, now_us);
        }
        assert_same_outcomes(&whole, &framed);
        nf_play_free(&whole);
        nf_play_free(&framed);
        free(inputs.items);
        nf_chart_free(&chart);
    }
}

TEST(autoplay_is_flawless_on_any_chart_that_can_be)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        nf_random random = {seed};
        nf_play_options options = nf_play_options_default();
        options.rate = (double)nf_random_between(&random, 10, 40) / 20;
        // A mine close between a tap and a lift cannot be played, so tight charts have none.
        bool tight = seed % 2;
        nf_chart chart = random_chart(&random, 200, tight ? NF_MS : llround(70000 * options.rate));
        NF_EACH (nf_note, note, chart.notes) {
            note->type = tight && note->type == NF_MINE ? NF_TAP : note->type;
        }
        nf_inputs inputs = nf_autoplay(&chart, &options);
        nf_play play = nf_play_replay(&chart, &options, &inputs);
        if (nf_play_accuracy(&play) != 100 || nf_score_stddev_ms(&play.score) != 0) {
            fail_msg("seed %d: %.2f%%", (int)seed, nf_play_accuracy(&play));
        }
        nf_play_free(&play);
        free(inputs.items);
        nf_chart_free(&chart);
    }
}

TEST(autoplay_taps_a_roll_for_two_hours_and_no_longer)
{
    const nf_play_options options = nf_play_options_default();
    nf_chart chart = chart_from("'notes': [{'time': 0, 'end': 7200, 'lane': 0, 'type': 'roll'},"
                                "{'time': -86400, 'end': 86400, 'lane': 1, 'type': 'roll'}]");
    nf_inputs inputs = nf_autoplay(&chart, &options);
    nf_play play = nf_play_replay(&chart, &options, &inputs);
    assert_in_range(inputs.count, 1, 300000);
    assert_int_equal(play.score.counts[nf_ruleset_miss(&options.rules)], 1);
    nf_play_free(&play);
    free(inputs.items);
    nf_chart_free(&chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_include_their_edges),
        cmocka_unit_test(windows_are_real_time_at_any_rate),
        cmocka_unit_test(a_press_takes_the_earliest_close_note_else_the_nearest),
        cmocka_unit_test(a_hold_must_be_kept_until_135_ms_before_its_end),
        cmocka_unit_test(a_roll_needs_a_press_every_350_ms),
        cmocka_unit_test(a_mine_goes_off_under_a_key_within_25_ms),
        cmocka_unit_test(a_lift_is_hit_by_a_release),
        cmocka_unit_test(an_old_timestamp_is_clamped_in_the_replay_too),
        cmocka_unit_test(the_score_adds_up),
        cmocka_unit_test(the_frame_rate_does_not_change_the_outcomes),
        cmocka_unit_test(autoplay_is_flawless_on_any_chart_that_can_be),
        cmocka_unit_test(autoplay_taps_a_roll_for_two_hours_and_no_longer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
