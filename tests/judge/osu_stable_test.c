// At OD 8 the windows are 16, 40, 73, 103, 127 and 164 ms.
#include "support/testing.h"

#include "formats/ruleset/ruleset_json.h"
#include "judge/builtin_rulesets.h"

#define TAP "{'time': 1, 'lane': 0}"
#define TWO_TAPS TAP ", {'time': 1.1, 'lane': 0}"
#define HOLD "{'time': 1, 'lane': 0, 'length': 1}"
#define HOLD_AND_TAP HOLD ", {'time': 2.05, 'lane': 0}"

typedef struct example {
    const char *notes, *keys, *want;
} example;

static nf_play_options options_of(const char *name)
{
    nf_play_options options = nf_play_options_default();
    assert_true(nf_ruleset_built_in(name, 8, &options.rules));
    return options;
}

static void assert_examples(const char *name, const example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        assert_judged_on(options_of(name), examples[i].notes, examples[i].keys, examples[i].want);
    }
}

TEST(taps_have_no_late_meh_and_wait_for_the_note_before)
{
    static const example examples[] = {
        {TAP, "v1102", "0:ok"},
        {TAP, "v1103", "0:miss"},
        {TAP, "v897", "0:ok"},
        {TAP, "v873", "0:meh"},
        {TAP, "v836 ^900 v1000", "0:miss"},
        {TAP, "v835 ^900 v1000", "0:perfect"},
        {TWO_TAPS, "v1100", "0:ok 1:miss"},
        {TWO_TAPS, "v960 ^970 v999 ^1010 v1100", "0:great 1:perfect"},
        {TWO_TAPS, "v960 ^970 v1000", "0:great 1:ok"},
    };
    assert_examples("osu-stable", examples, NF_COUNT(examples));
    assert_examples("osu-stable-v2", examples, NF_COUNT(examples));
    assert_judged_on(options_of("osu-stable-od0"), TAP, "v1017", "0:great");
    assert_judged_on(options_of("osu-stable-v2-od0"), TAP, "v1022", "0:perfect");
}

TEST(a_hold_is_graded_from_both_its_ends)
{
    static const example examples[] = {
        {HOLD, "v1019 ^2019", "0:great 0t:perfect"},
        {HOLD, "v1019 ^2020", "0:great 0t:great"},
        {HOLD, "v1044 ^1956", "0:good 0t:great"},
        {HOLD, "v1045 ^2000", "0:good 0t:good"},
        {HOLD, "v1019", "0:great 0t:good"},
        {HOLD, "v1020", "0:great 0t:ok"},
        {HOLD, "v1000 ^1873", "0:perfect 0t:good"},
        {HOLD, "v1000 ^1872", "0:perfect 0~:miss 0t:miss"},
        {HOLD, "v1000 ^1500 v1600 ^2000", "0:perfect 0~:miss 0t:meh"},
        {HOLD, "v1500 ^2000", "0:miss 0t:meh"},
        {HOLD_AND_TAP, "v2050 ^2060", "0:miss 0t:meh 1:miss"},
    };
    assert_examples("osu-stable", examples, NF_COUNT(examples));
}

TEST(score_v2_grades_the_ends_apart)
{
    static const example examples[] = {
        {HOLD, "v1000 ^2024", "0:perfect 0t:perfect"},
        {HOLD, "v1000 ^2061", "0:perfect 0t:good"},
        {HOLD, "v1000 ^2126", "0:perfect 0t:ok"},
        {HOLD, "v1000 ^2127", "0:perfect 0t:miss"},
        {HOLD, "v1000 ^1872", "0:perfect 0~:miss 0t:meh"},
        {HOLD, "v850 ^2000", "0:miss 0t:perfect"},
        {HOLD_AND_TAP, "v2049 ^2060", "0:miss 0t:meh 1:miss"},
        {HOLD_AND_TAP, "v2050 ^2060", "0:miss 0t:miss 1:perfect"},
    };
    assert_examples("osu-stable-v2", examples, NF_COUNT(examples));
}

TEST(a_hold_graded_as_one_counts_once)
{
    const nf_play_options options = options_of("osu-stable");
    nf_chart chart = chart_from("'notes': [" HOLD "]");
    nf_play play = nf_play_start(&chart, &options);
    nf_play_key(&play, (nf_input){1019 * NF_MS, 0, true});
    nf_play_key(&play, (nf_input){2000 * NF_MS, 0, false});
    assert_int_equal(play.score.judgements, 1);
    assert_int_equal(play.score.counts[0], 1);
    assert_near(play.score.mean_ms, 19, 1e-9);
    assert_true(nf_score_is_full_combo(&play.score));
    nf_play_free(&play);
    nf_chart_free(&chart);
}

TEST(hard_rock_and_easy_scale_the_windows)
{
    static const struct {
        const char *name;
        double rate, ms[6];
    } cases[] = {{"osu-hr", 1, {11.5, 28.5, 52.5, 73.5, 90.5, 117.5}},
                 {"OSU-Stable-EZ", 1, {22.5, 56.5, 102.5, 144.5, 177.5, 229.5}},
                 {"osu-classic-od0-hr", 1.4, {16.5, 64.5, 97.5, 127.5, 151.5, 188.5}}};
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        const nf_play_options options = options_of(cases[i].name);
        const nf_ruleset rules = nf_ruleset_at_rate(&options.rules, cases[i].rate);
        for (int grade = 0; grade < rules.grade_count; grade++) {
            assert_near((double)rules.grades[grade].window_us / NF_MS, cases[i].ms[grade], 0);
        }
    }
    static const char *const wrong[] = {"osu-", "osu-hr-ez", "osu-stable-od11", "osu-hr-od8"};
    for (size_t i = 0; i < NF_COUNT(wrong); i++) {
        assert_false(nf_ruleset_built_in(wrong[i], 8, &(nf_ruleset){0}));
    }
}

static bool read_rules(const char *single_quoted, nf_ruleset *out)
{
    nf_text text = json_text(single_quoted);
    nf_json json = nf_json_open("r.json", &text, NULL);
    const bool ok = nf_ruleset_read(&json, json.root, out);
    nf_json_close(&json);
    free(text.items);
    return ok;
}

TEST(the_fields_are_checked_and_old_stored_rules_get_their_figures)
{
    nf_ruleset rules;
    assert_false(read_rules("{'late_grade': 4}", &rules));
    assert_false(read_rules("{'strict_release': true}", &rules));
    assert_false(read_rules("{'base': 'osu', 'holds_as_one': true}", &rules));
    assert_false(read_rules("{'base': 'osu-stable', 'chords_as_one': true}", &rules));
    assert_true(read_rules("{'name': 'quaver'}", &rules) && rules.figures == NF_FIGURES_QUAVER);
    assert_true(read_rules("{'name': 'mine'}", &rules) && rules.figures == NF_FIGURES_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(taps_have_no_late_meh_and_wait_for_the_note_before),
        cmocka_unit_test(a_hold_is_graded_from_both_its_ends),
        cmocka_unit_test(score_v2_grades_the_ends_apart),
        cmocka_unit_test(a_hold_graded_as_one_counts_once),
        cmocka_unit_test(hard_rock_and_easy_scale_the_windows),
        cmocka_unit_test(the_fields_are_checked_and_old_stored_rules_get_their_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
