// The figures here were worked out from beatoraja's source, not captured from the game.
#include "support/testing.h"

#include "chart/modifiers.h"
#include "formats/replay/replay.h"
#include "formats/ruleset/ruleset_json.h"
#include "judge/builtin_rulesets.h"
#include "judge/lamp.h"
#include "store/settings/settings.h"

#define TAP "{'time': 1, 'lane': 0}"
#define PAIR TAP ", {'time': 1.1, 'lane': 0}"
#define HOLD "{'time': 1, 'lane': 0, 'length': 1}"
// These close the list of notes that assert_judged_on opens, and open one for it to close.
#define RANK(percent) "], 'bms_judge_rank': " #percent ", 'fakes': ["
#define SCRATCH "], 'scratch_lanes': [0"

static nf_play_options options_of(const char *ruleset, unsigned modifiers)
{
    nf_play_options options = nf_play_options_default();
    options.modifiers = modifiers;
    assert_true(nf_ruleset_built_in(ruleset, -1, &options.rules));
    return options;
}

TEST(windows_note_choice_and_long_notes)
{
    static const char *const cases[][3] = {
        {TAP, "v1020", "0:pgreat"},
        {TAP, "v1020.001", "0:great"},
        {TAP, "v850", "0:good"},
        {TAP, "v780", "0:bad"},
        {TAP, "v779 ^800 v1000", "0:pgreat"},
        {TAP, "v1280", "0:bad"},
        {TAP, "v1280.001", "0:poor"},
        {TAP RANK(25), "v1005", "0:pgreat"},
        {TAP RANK(25), "v1037.6", "0:bad"},
        {TAP RANK(25), "v1071", "0:poor"},
        {TAP RANK(75), "v835", "0:bad"},
        {TAP RANK(75), "v834", "0:poor"},
        {TAP RANK(125), "v1350", "0:bad"},
        {TAP SCRATCH, "v970", "0:pgreat"},
        {TAP SCRATCH, "v1031", "0:great"},
        {TAP SCRATCH, "v770", "0:bad"},
        {TAP SCRATCH, "v1290", "0:bad"},
        {TAP SCRATCH, "v1291", "0:poor"},
        {TAP RANK(50) SCRATCH, "v1015", "0:pgreat"},
        {TAP RANK(50) SCRATCH, "v1016", "0:great"},
        {PAIR, "v1060", "0:great 1:poor"},
        {PAIR, "v1100", "0:good 1:poor"},
        {PAIR, "v1150", "0:good 1:poor"},
        {PAIR, "v1160", "1:great 0:poor"},
        {TAP ", {'time': 1.4, 'lane': 0}", "v1249", "0:bad 1:poor"},
        {TAP ", {'time': 1.4, 'lane': 0}", "v1250", "1:good 0:poor"},
        {HOLD, "v1000", "0:pgreat 0t:pgreat"},
        {HOLD, "v1050 ^2500", "0:great 0t:great"},
        {HOLD, "v1000 ^1880", "0:pgreat 0t:pgreat"},
        {HOLD, "v1000 ^1879", "0:pgreat 0t:great"},
        {HOLD, "v1100 ^1879", "0:good 0t:good"},
        {HOLD, "v1000 ^1780", "0:pgreat 0t:bad"},
        {HOLD, "v1000 ^1779 v1800", "0:pgreat 0t:poor"},
        {HOLD RANK(50), "v1000 ^1939", "0:pgreat 0t:great"},
        {HOLD SCRATCH, "v1030 ^1870", "0:pgreat 0t:pgreat"},
    };
    nf_play_options options = options_of("beatoraja", 0);
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_judged_on(options, cases[i][0], cases[i][1], cases[i][2]);
    }
    options.rate = 1.5;
    assert_judged_on(options, TAP SCRATCH, "v1435", "0:bad");
}

TEST(an_empty_poor_is_near_a_note_at_any_rank)
{
    static const struct {
        int lane, ms, empty;
    } cases[] = {{1, 500, 0},  {1, 501, 1},  {1, 944, 1},  {1, 1000, 0}, {1, 1150, 1},
                 {1, 1151, 0}, {0, 1160, 1}, {0, 1161, 0}, {2, 1000, 0}};
    nf_chart chart = chart_from("'notes': [" TAP ", {'time': 1, 'lane': 1}" RANK(25) SCRATCH "]");
    const nf_play_options options = options_of("beatoraja", 0);
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_play play = nf_play_start(&chart, &options);
        nf_play_key(&play, (nf_input){cases[i].ms * NF_MS, (uint8_t)cases[i].lane, true});
        assert_int_equal(play.score.empty_presses, cases[i].empty);
        nf_play_free(&play);
    }
    nf_chart_free(&chart);
}

// A note a second, one for each letter: hit as a PGREAT (P), GREAT (G), GOOD (g) or BAD (B), left
// alone (.), or hit as a PGREAT after an empty POOR (e). `_` is a hold that is kept.
static nf_chart chart_for(const char *script, double total, nf_inputs *inputs)
{
    static const char letters[] = "PGgBe_";
    static const int late_ms[] = {0, 40, 100, 200, 0, 0};
    nf_chart chart = nf_chart_make();
    chart.bms_total = total;
    for (const char *at = script; *at; at++) {
        const int64_t us = (at - script + 1) * NF_SECOND;
        const int64_t end_us = us + (*at == '_' ? 300 * NF_MS : 0);
        NF_PUSH(chart.notes, (nf_note){nf_moment_at(us), nf_moment_at(end_us),
                                       .type = *at == '_' ? NF_HOLD : NF_TAP});
        if (*at == 'e') {
            NF_PUSH(*inputs, (nf_input){us - 400 * NF_MS, 0, true});
        }
        if (*at != '.') {
            NF_PUSH(*inputs,
                    (nf_input){us + late_ms[strchr(letters, *at) - letters] * NF_MS, 0, true});
            NF_PUSH(*inputs, (nf_input){us + 400 * NF_MS, 0, false});
        }
    }
    return chart;
}

static void assert_ends(nf_play_options options, double total, const char *script, double percent,
                        const char *lamp)
{
    nf_inputs inputs = {0};
    nf_chart chart = chart_for(script, total, &inputs);
    nf_play play = nf_play_replay(&chart, &options, &inputs);
    const double got = 100 * nf_score_life(&play.score, &play.options.rules);
    if (fabs(got - percent) > 1e-6 || strcmp(nf_lamp_names[nf_play_lamp(&play)], lamp) != 0) {
        fail_msg("%s gave %g%% and %s", script, got, nf_lamp_names[nf_play_lamp(&play)]);
    }
    if (nf_play_gauge(&play)) {
        assert_int_equal(nf_play_has_failed(&play), percent == 0);
        assert_int_equal(play.score.judgements, strlen(script));
    }
    nf_play_free(&play);
    nf_chart_free(&chart);
    free(inputs.items);
}

TEST(gauges_follow_the_total_and_give_their_lamps)
{
    static const struct {
        unsigned modifiers;
        double total;
        const char *script;
        double percent;
        const char *lamp;
    } cases[] = {
        {0, 60, "PG_", 80, "perfect"},
        {0, 59.9, "PG_", 79.9, "failed"},
        {0, 80, "PGge", 88, "full-combo"},
        {0, 120, "B.PPPP", 91, "clear"},
        {0, 50, "....P", 12, "failed"},
        {0, 0, "......PP", 67, "failed"}, // The total is 260.
        {NF_NO_MINES, 60, "PPP", 80, "assist"},
        {NF_EASY_GAUGE, 140, "B.ePPP", 100, "easy"},
        {NF_EASY_GAUGE, 60, "B.e", 33, "failed"},
        {NF_ASSIST_EASY_GAUGE, 135, "B.e", 60, "assist"},
        {NF_HARD_GAUGE, 300, "B.eGg", 80.3, "hard"},
        {NF_HARD_GAUGE, 160, ".P", 90, "hard"},
        {NF_HARD_GAUGE, 160.075, ".P", 90.075, "hard"},
        {NF_HARD_GAUGE, 300, ".............", 1, "hard"}, // 50, 40, 32, 25, 19, 14, 9, 5, 1
        {NF_HARD_GAUGE, 300, "..............P", 0, "failed"},
        {NF_EX_HARD_GAUGE | NF_EASY_GAUGE, 300, "B.eGg", 68.21, "ex-hard"},
        {NF_EX_HARD_GAUGE, 300, ".......P", 0, "failed"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_ends(options_of("beatoraja", cases[i].modifiers), cases[i].total, cases[i].script,
                    cases[i].percent, cases[i].lamp);
    }
}

TEST(other_rules_have_lamps_but_no_gauges)
{
    nf_play_options options = options_of("standard", NF_HARD_GAUGE);
    assert_ends(options, 0, "PG", 100, "perfect");
    assert_ends(options, 0, "P.", 94, "clear");
    assert_ends(options, 0, ".................P", 0.8, "failed");
    assert_ends(options_of("quaver", 0), 0, "Pg", 97, "full-combo");
    assert_ends(options_of("standard", NF_NO_HOLDS), 0, "P", 100, "assist");
    options.start_us = 2 * NF_SECOND;
    assert_ends(options, 0, "PP", 100, "none");
}

static bool read_rules(nf_text text, nf_ruleset *out, nf_problems *problems)
{
    nf_json json = nf_json_open("r.json", &text, problems);
    const bool ok = nf_ruleset_read(&json, json.root, out);
    nf_json_close(&json);
    free(text.items);
    return ok;
}

TEST(stored_rules_keep_the_rank_and_total_that_they_were_played_with)
{
    nf_inputs inputs = {0};
    nf_chart chart = chart_for("PGeg.B_", 100.0 / 3, &inputs);
    chart.bms_judge_rank = 75;
    nf_play_options options = options_of("beatoraja", NF_EASY_GAUGE);
    nf_play play = nf_play_replay(&chart, &options, &inputs);
    nf_json_writer stored = {0};
    nf_ruleset_write(&stored, NULL, &play.options.rules);
    assert_true(read_rules(stored.text, &options.rules, NULL));
    chart.bms_judge_rank = 25;
    chart.bms_total = 400;
    nf_play again = nf_play_replay(&chart, &options, &inputs);
    assert_same_outcomes(&play, &again);
    assert_near(again.score.life_gained, play.score.life_gained, 0);

    nf_text report = nf_report_write(&again, 1);
    assert_contains(report.items, "\"modifiers\": [\"easy-gauge\"]");
    assert_contains(report.items, "\"lamp\": \"failed\"");
    assert_contains(report.items, "\"gauge\": {\"name\": \"easy\", \"percent\": 34.4286}");
    assert_contains(report.items, "\"empty_poors\": 1");
    free(report.items);
    nf_play_free(&again);
    nf_play_free(&play);
    nf_chart_free(&chart);
    free(inputs.items);
}

TEST(gauges_that_make_no_sense_are_refused)
{
    static const char *const cases[][2] = {
        {"{'gauges': [{'name': 'hrad', 'initial': 1}]}", "did you mean \"hard\"?"},
        {"{'gauges': [{'name': 'hard'}]}", "\"initial\" is missing"},
        {"{'gauges': [{'name': 'hard', 'initial': 1}, {'name': 'Hard', 'initial': 1}]}",
         "two gauges"},
        {"{'gauges': [{'name': 'hard', 'life': [0, 0, 0, 0, 0, 0, 0, 0, 0]}]}", "no more than 8"},
        {"{'base': 'beatoraja', 'late_ms': 219}", "\"late_ms\" must be"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_problems problems = {0};
        assert_false(read_rules(json_text(cases[i][0]), &(nf_ruleset){0}, &problems));
        nf_text said = take_problems(&problems);
        assert_contains(said.items, cases[i][1]);
        free(said.items);
    }
}

TEST(the_setting_chooses_the_gauge)
{
    nf_settings settings;
    nf_settings_reset(&settings);
    assert_int_equal(nf_settings_modifiers(&settings), 0);
    nf_settings_set(&settings, NF_SET_GAUGE, NF_GAUGE_ASSIST_EASY);
    assert_int_equal(nf_settings_modifiers(&settings), NF_ASSIST_EASY_GAUGE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_note_choice_and_long_notes),
        cmocka_unit_test(an_empty_poor_is_near_a_note_at_any_rank),
        cmocka_unit_test(gauges_follow_the_total_and_give_their_lamps),
        cmocka_unit_test(other_rules_have_lamps_but_no_gauges),
        cmocka_unit_test(stored_rules_keep_the_rank_and_total_that_they_were_played_with),
        cmocka_unit_test(gauges_that_make_no_sense_are_refused),
        cmocka_unit_test(the_setting_chooses_the_gauge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
