// The figures here were worked out from each game's published rules, not captured from the game.
#include "support/testing.h"

#include "chart/summary.h"
#include "formats/replay/replay.h"
#include "formats/ruleset/ruleset_json.h"
#include "judge/autoplay.h"
#include "judge/builtin_rulesets.h"
#include "judge/osu_score.h"

static const char *const names[] = {"standard",   "osu-od0",    "osu-od8",      "osu-od10",
                                    "etterna-j4", "etterna-j9", "itg",          "quaver",
                                    "beatoraja",  "osu-stable", "osu-stable-v2"};

static nf_play_options options_of(const char *name, double rate)
{
    nf_play_options options = nf_play_options_default();
    options.rate = rate;
    assert_true(nf_ruleset_built_in(name, -1, &options.rules));
    return options;
}

TEST(osu_windows_follow_the_od_and_the_rate)
{
    static const struct {
        const char *name;
        double rate, ms[6];
    } cases[] = {{"osu-od0", 1, {22.5, 64.5, 97.5, 127.5, 151.5, 188.5}},
                 {"osu-od5", 1, {19.5, 49.5, 82.5, 112.5, 136.5, 173.5}},
                 {"osu-od7", 1, {17.5, 43.5, 76.5, 106.5, 130.5, 167.5}},
                 {"osu-od8.3", 1, {15.5, 39.5, 72.5, 102.5, 126.5, 163.5}},
                 {"osu-od9", 1, {15.5, 37.5, 70.5, 100.5, 124.5, 161.5}},
                 {"osu-od10", 1, {13.5, 34.5, 67.5, 97.5, 121.5, 158.5}},
                 {"osu", 1.5, {24.5, 60.5, 109.5, 154.5, 190.5, 246.5}},
                 {"osu", 0.75, {12.5, 30.5, 54.5, 77.5, 95.5, 123.5}}};
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_play_options options = options_of(cases[i].name, 1);
        nf_ruleset rules = nf_ruleset_at_rate(&options.rules, cases[i].rate);
        for (int grade = 0; grade < 6; grade++) {
            assert_near((double)rules.grades[grade].window_us / NF_MS, cases[i].ms[grade], 0);
        }
    }
}

#define TAP "{'time': 1, 'lane': 0}"
#define PAIR TAP ", {'time': 1.1, 'lane': 0}"
#define HOLD "{'time': 1, 'lane': 0, 'length': 1}"
#define ROLL "{'time': 1, 'lane': 0, 'length': 1, 'type': 'roll'}"
#define MINE "{'time': 1, 'lane': 0, 'type': 'mine'}"

TEST(presses_and_releases_are_judged_as_in_each_game)
{
    static const char *const cases[][4] = {
        {"osu", TAP, "v1016.5", "0:perfect"},
        {"osu", TAP, "v1016.6", "0:great"},
        {"osu", TAP, "v872.5", "0:meh"},
        {"osu", TAP, "v872 ^900 v1000", "0:miss"},
        {"osu", TAP, "v835.5 ^900 v1000", "0:miss"},
        {"osu", TAP, "v835 ^900 v1000", "0:perfect"},
        {"osu", PAIR, "v1040", "0:great 1:miss"},
        {"osu", PAIR, "v1099", "0:ok 1:miss"},
        {"osu", PAIR, "v1100", "0:miss 1:perfect"},
        {"osu", HOLD, "v1000 ^2024", "0:perfect 0t:perfect"},
        {"osu", HOLD, "v1000 ^2025", "0:perfect 0t:great"},
        {"osu", HOLD, "v1000 ^2191", "0:perfect 0t:meh"},
        {"osu", HOLD, "v1000 ^2192", "0:perfect 0t:miss"},
        {"osu", HOLD, "v1000 ^1500 v1600 ^2000", "0:perfect 0~:miss 0t:meh"},
        {"osu", HOLD, "v1300 ^2000", "0:miss 0t:meh"},
        {"osu", HOLD, "v1000 ^1760 v1800 ^2000", "0:perfect 0t:miss"},
        {"osu", HOLD, "", "0:miss 0t:miss"},
        {"etterna-j4", PAIR, "v1040", "0:perfect 1:miss"},
        {"etterna-j4", PAIR, "v1050", "1:great 0:miss"},
        {"etterna-j4", PAIR, "v1099", "1:marvelous 0:miss"},
        {"etterna-j4", TAP, "v819.9", "0:miss"},
        {"etterna-j7", TAP, "v1180", "0:bad"},
        {"etterna-j4", MINE ", {'time': 1.1, 'lane': 0}", "v1010", "1:great"},
        {"etterna-j4", MINE, "v1075", "0*:miss"},
        {"etterna-j4", HOLD, "v1000 ^1200 v1450", "0:marvelous 0t:marvelous"},
        {"etterna-j4", HOLD, "v1000 ^1749", "0:marvelous 0t:miss"},
        {"etterna-j4", HOLD ", {'time': 2.1, 'lane': 0}", "v1000 ^1900 v1960",
         "0:marvelous 0t:marvelous 1:miss"},
        {"itg", TAP, "v1023", "0:fantastic"},
        {"itg", TAP, "v1023.1", "0:excellent"},
        {"itg", TAP, "v818.5", "0:way off"},
        {"itg", TAP, "v818", "0:miss"},
        {"itg", TAP, "v1182", "0:miss"},
        {"itg", PAIR, "v1060", "1:excellent 0:miss"},
        {"itg", HOLD, "v1000 ^1100 v1400", "0:fantastic 0t:fantastic"},
        {"itg", HOLD, "v1000 ^1100 v1430", "0:fantastic 0t:miss"},
        {"itg", ROLL, "v1000 ^1010 v1350 ^1360 v1700", "0:fantastic 0t:fantastic"},
        {"itg", ROLL, "v1000", "0:fantastic 0t:miss"},
        {"itg", MINE, "v900 ^999", ""},
        {"itg", MINE, "v900 ^1001", "0*:miss"},
        {"itg", MINE, "v929 ^930", "0*:miss"},
        {"quaver", TAP, "v1018.9", "0:marvelous"},
        {"quaver", TAP, "v1019", "0:perfect"},
        {"quaver", TAP, "v873", "0:okay"},
        {"quaver", TAP, "v872 ^900 v1000", "0:miss"},
        {"quaver", TAP, "v835 ^900 v1000", "0:marvelous"},
        {"quaver", TAP, "v1127.9", "0:okay"},
        {"quaver", PAIR, "v1100", "0:good 1:miss"},
        {"quaver", PAIR, "v1160", "0:miss 1:great"},
        {"quaver", HOLD, "v1000 ^2027", "0:marvelous 0t:marvelous"},
        {"quaver", HOLD, "v1000 ^2028", "0:marvelous 0t:perfect"},
        {"quaver", HOLD, "v1000 ^1810", "0:marvelous 0t:good"},
        {"quaver", HOLD, "v1000 ^1809 v1900 ^2000", "0:marvelous 0t:miss"},
        {"quaver", HOLD, "v1000", "0:marvelous 0t:good"},
        {"quaver", HOLD, "v1300 ^2000", "0:miss 0t:miss"},
        {"quaver", MINE, "v1018", "0*:miss"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_judged_on(options_of(cases[i][0], 1), cases[i][1], cases[i][2], cases[i][3]);
    }
    static const char *const faster[][2] = {{"osu", "0:great"},
                                            {"etterna-j4", "0:marvelous"},
                                            {"itg", "0:fantastic"},
                                            {"quaver", "0:perfect"}};
    for (size_t i = 0; i < NF_COUNT(faster); i++) {
        assert_judged_on(options_of(faster[i][0], 1.5), TAP, "v1030", faster[i][1]);
    }
}

// A score from how many of each grade there were, best first.
static nf_score score_of(const nf_play_options *options, const int *counts)
{
    nf_score score = {0};
    for (int grade = 0; grade < options->rules.grade_count; grade++) {
        for (int i = 0; i < counts[grade]; i++) {
            nf_score_add(&score, options, &(nf_outcome){.kind = NF_HIT, .grade = (uint8_t)grade});
        }
    }
    return score;
}

TEST(accuracy_is_each_games_own)
{
    static const int counts[] = {90, 5, 2, 1, 1, 1};
    nf_play_options options = options_of("osu", 1);
    nf_score score = score_of(&options, counts);
    assert_near(nf_score_accuracy(&score, &options.rules), 96.7213, 1e-4);
    score = score_of(&options, (const int[]){0, 9, 0, 0, 0, 0});
    assert_string_equal(nf_score_letter(&score, &options.rules), "SS");
    score = (nf_score){0};
    for (int i = 0; i < 4; i++) {
        nf_score_add(&score, &options, &(nf_outcome){.kind = NF_HIT, .grade = (uint8_t)(i % 3)});
    }
    assert_int_equal(nf_osu_score(&score, &options.rules, 4), 728288);

    options = options_of("quaver", 1);
    score = score_of(&options, counts);
    assert_near(nf_score_accuracy(&score, &options.rules), 94.9625, 1e-9);
    assert_string_equal(nf_score_letter(&score, &options.rules), "A");

    options = options_of("itg", 1);
    score = score_of(&options, counts);
    for (int i = 0; i < 11; i++) { // Nine holds kept, one dropped, and a mine.
        nf_score_add(&score, &options,
                     &(nf_outcome){.kind = i < 10 ? NF_TAIL : NF_EXPLODED, .grade = i < 9 ? 0 : 5});
    }
    assert_near(nf_score_accuracy(&score, &options.rules), 90, 0);
}

TEST(wife3_goes_by_the_error_itself)
{
    static const struct {
        const char *name;
        int ms;
        double points;
    } curve[] = {{"etterna-j4", 20, 1.98989}, {"etterna-j4", 135, -3.34783},
                 {"etterna-j5", 5, 1.99956},  {"etterna-j5", 65, -0.46535},
                 {"etterna-j7", 30, 1.27037}, {"etterna-j7", 135, -5.5}};
    for (size_t i = 0; i < NF_COUNT(curve); i++) {
        nf_play_options options = options_of(curve[i].name, 1);
        nf_score score = {0};
        nf_score_add(&score, &options,
                     &(nf_outcome){.kind = NF_HIT, .error_us = -1000 * curve[i].ms});
        assert_near(score.points, curve[i].points, 1e-4);
    }
    static const int errors_ms[] = {0, 10, 20, 30, 45, 65, 90};
    nf_play_options options = options_of("etterna-j4", 1);
    nf_score score = {0};
    for (size_t i = 0; i < NF_COUNT(errors_ms); i++) {
        nf_score_add(&score, &options,
                     &(nf_outcome){.kind = NF_HIT, .error_us = 1000 * errors_ms[i]});
    }
    nf_score_add(&score, &options, &(nf_outcome){.kind = NF_MISSED, .grade = 5});
    assert_near(nf_score_accuracy(&score, &options.rules), 17.5566, 1e-4);
    nf_score_add(&score, &options, &(nf_outcome){.kind = NF_EXPLODED, .grade = 5});
    nf_score_add(&score, &options, &(nf_outcome){.kind = NF_TAIL, .grade = 5});
    assert_near(nf_score_accuracy(&score, &options.rules), -54.3184, 1e-4);
}

TEST(itg_counts_a_chord_once_and_measures_in_beats)
{
    // The last two notes are a beat apart, but a stop fills most of the time between them.
    nf_chart chart = chart_from("'bpm': 600, 'stops': [{'beat': 30, 'seconds': 0.1}], 'notes': "
                                "[{'beat': 10, 'step': 10, 'rows': ['xx..', 'xx..']},"
                                "{'beat': 30, 'lane': 2}, {'beat': 31, 'lane': 2}]");
    nf_input keys[] = {
        {995000, 0, true}, {1030000, 1, true}, {2000000, 0, true}, {3120000, 2, true}};
    nf_play_options options = options_of("itg", 1);
    nf_play play = nf_play_replay(&chart, &options, &(nf_inputs){keys, NF_COUNT(keys), 0});
    static const int want[] = {0, 1, 0, 1, 0, 2};
    assert_memory_equal(play.score.counts, want, sizeof want);
    assert_near(nf_score_life(&play.score, &options.rules), 0.5 + 0.008 - 0.2, 1e-9);
    nf_play_free(&play);
    nf_chart_free(&chart);
}

// Plays in frames of random length, with misses trailing and stamps that are sometimes too old.
static nf_play play_live(nf_random *random, const nf_chart *chart, const nf_play_options *options)
{
    nf_inputs inputs = random_inputs(random, chart);
    nf_play live = nf_play_start(chart, options);
    NF_EACH (const nf_input, input, inputs) {
        nf_play_advance(&live, input->time_us + NF_MS * nf_random_between(random, -200, 10));
        nf_play_key(&live, *input);
    }
    for (int64_t now_us = 0; !nf_judge_is_finished(live.judge);
         now_us += NF_MS * nf_random_between(random, 1, 300)) {
        nf_play_advance(&live, now_us);
    }
    free(inputs.items);
    return live;
}

TEST(a_report_replays_exactly_under_every_ruleset_and_rate)
{
    for (uint64_t seed = 0; seed < 40 * NF_COUNT(names); seed++) {
        nf_random random = {seed};
        nf_play_options options = options_of(names[seed % NF_COUNT(names)],
                                             (double)nf_random_between(&random, 10, 40) / 20);
        options.rules.name[0] = 'x'; // No longer built in, so the rules travel in the report.
        nf_chart chart = random_chart(&random, 100, 5 * NF_MS);
        nf_play live = play_live(&random, &chart, &options);
        nf_text report = nf_report_write(&live, 1);
        nf_problems problems = {0};
        nf_replay replay;
        assert_true(nf_replay_read("r", &report, &replay, &problems) && problems.list.count == 0);
        nf_play again = nf_play_replay(&chart, &replay.options, &replay.inputs);
        assert_same_outcomes(&live, &again);
        nf_text second = nf_report_write(&again, 1);
        assert_string_equal(second.items, report.items);
        size_t judged = 0; // Each head and each tail, exactly once.
        NF_EACH (const nf_outcome, outcome, *nf_judge_outcomes(live.judge)) {
            judged += outcome->kind <= NF_TAIL;
        }
        nf_summary summary = nf_summarize(&chart);
        assert_int_equal(judged, summary.notes + summary.long_notes);
        free(second.items);
        free(report.items);
        nf_replay_free(&replay);
        nf_play_free(&again);
        nf_play_free(&live);
        nf_chart_free(&chart);
    }
}

TEST(autoplay_is_flawless_under_every_ruleset)
{
    for (uint64_t seed = 0; seed < 10 * NF_COUNT(names); seed++) {
        nf_random random = {seed};
        nf_play_options options = options_of(names[seed % NF_COUNT(names)], 1);
        nf_chart chart = random_chart(&random, 200, 100 * NF_MS);
        nf_inputs inputs = nf_autoplay(&chart, &options);
        nf_play play = nf_play_replay(&chart, &options, &inputs);
        if (nf_play_accuracy(&play) != 100) {
            fail_msg("%s, seed %d: %.2f%%", options.rules.name, (int)seed, nf_play_accuracy(&play));
        }
        nf_play_free(&play);
        free(inputs.items);
        nf_chart_free(&chart);
    }
}

static void assert_refused(const char *ruleset, const char *why)
{
    nf_problems problems = {0};
    nf_text text = json_text(ruleset);
    nf_json json = nf_json_open("r.json", &text, &problems);
    assert_false(nf_ruleset_read(&json, json.root, &(nf_ruleset){0}));
    nf_json_close(&json);
    nf_text messages = take_problems(&problems);
    assert_contains(messages.items, why);
    free(messages.items);
    free(text.items);
}

TEST(a_ruleset_that_makes_no_sense_is_refused)
{
    assert_refused("{'base': 'itf'}", "r.json:1:2: error: \"base\" must be one of");
    assert_refused("{'grades': [{'name': 'a'}]}", "from 2 to 8 entries");
    assert_refused("{'grades': [{'name': 'a', 'window_ms': 9, 'worth': 1}, {'name': 'b', "
                   "'window_ms': 9}, {'name': 'c'}]}",
                   "wider than the one before");
    assert_refused("{'grades': [{'name': 'a', 'window_ms': 9}, {'name': 'c'}]}",
                   "worth more than 0");
    assert_refused(
        "{'base': 'osu', 'grades': [{'name': 'a', 'window_ms': 9, 'worth': 1}, {'name': 'c'}]}",
        "from 0 to 1");
    assert_refused("{'letters': [{'name': 'Superlative beyond all words'}]}", "limit of 24 bytes");
    assert_refused("{'choice': 'nearst'}", "did you mean \"nearest\"?");
}

TEST(itg_life_and_combo_follow_itgmania)
{
    // Rows are a second apart from beat 1. On each, `0` taps lane 0, `j` taps lanes 0 and 1, and
    // `d` is that jump with a decent in lane 0.
    static const struct {
        const char *rows, *keys;
        double initial_life, life;
        int max_combo;
        bool is_full_combo;
    } cases[] = {
        {"'[...', ']...'", "..", 0.5, 0.4, 0, false},
        {"'[...', ']...'", "0.", 0.5, 0.5 + 0.008 - 0.08, 1, true},
        {"'[...', ']...'", "0.", 1, 0.9, 1, true},
        {"'*...', '*...'", "00", 1, 0.85, 0, false},
        {"'x...', 'x...', 'x...', 'x...', 'x...'", ".0000", 0.5, 0.4, 4, false},
        {"'x...', 'x...', 'x...', 'x...', 'x...', 'x...'", ".00000", 0.5, 0.408, 5, false},
        {"'x...', 'x...', 'x...', 'x...', 'x...', 'x...', 'x...', 'x...', 'x...', 'x...', 'x...', "
         "'x...', 'x...'",
         "...0000000000", 0.5, 0.208, 10, false},
        {"'xx..', 'x...', 'xx..'", "j0j", 0.5, 0.524, 5, true},
        {"'xx..', 'xx..', 'x...'", "jd0", 0.5, 0.524, 2, false},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        char *members = nf_string_printf(
            "'bpm': 60, 'notes': [{'beat': 1, 'step': 1, 'rows': [%s]}]", cases[i].rows);
        nf_chart chart = chart_from(members);
        nf_play_options options = options_of("itg", 1);
        options.rules.initial_life = cases[i].initial_life;
        nf_play play = nf_play_start(&chart, &options);
        int64_t us = NF_SECOND;
        for (const char *key = cases[i].keys; *key; key++, us += NF_SECOND) {
            for (int lane = 0; lane < (*key != '.') + (*key == 'j' || *key == 'd'); lane++) {
                const int64_t at_us = us - (*key == 'd' && lane == 0 ? 120 * NF_MS : 0);
                nf_play_key(&play, (nf_input){at_us, (uint8_t)lane, true});
                nf_play_key(&play, (nf_input){at_us, (uint8_t)lane, false});
            }
        }
        nf_play_advance(&play, NF_FOREVER);
        assert_near(nf_score_life(&play.score, &options.rules), cases[i].life, 1e-9);
        assert_int_equal(play.score.max_combo, cases[i].max_combo);
        assert_int_equal(nf_score_is_full_combo(&play.score), cases[i].is_full_combo);
        nf_play_free(&play);
        nf_chart_free(&chart);
        free(members);
    }
}

TEST(rules_that_came_later_are_written_only_when_in_use)
{
    for (size_t i = 0; i < NF_COUNT(names); i++) {
        const nf_play_options options = options_of(names[i], 1);
        nf_json_writer out = {0};
        nf_ruleset_write(&out, NULL, &options.rules);
        static const char *const keys[] = {"combo_per_note", "missed_hold_is_free",
                                           "\"regain_after", "max_regain_after", "full_gauge_loss"};
        for (size_t key = 0; key < NF_COUNT(keys); key++) {
            assert_int_equal(strstr(out.text.items, keys[key]) != NULL,
                             strcmp(names[i], "itg") == 0);
        }
        assert_contains(out.text.items, "top_letter_grades");
        free(out.text.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(osu_windows_follow_the_od_and_the_rate),
        cmocka_unit_test(presses_and_releases_are_judged_as_in_each_game),
        cmocka_unit_test(accuracy_is_each_games_own),
        cmocka_unit_test(wife3_goes_by_the_error_itself),
        cmocka_unit_test(itg_counts_a_chord_once_and_measures_in_beats),
        cmocka_unit_test(a_report_replays_exactly_under_every_ruleset_and_rate),
        cmocka_unit_test(autoplay_is_flawless_under_every_ruleset),
        cmocka_unit_test(a_ruleset_that_makes_no_sense_is_refused),
        cmocka_unit_test(itg_life_and_combo_follow_itgmania),
        cmocka_unit_test(rules_that_came_later_are_written_only_when_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
