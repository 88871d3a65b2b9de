// The figures here were worked out from each game's formulas.
#include "support/testing.h"

#include "formats/replay/replay.h"
#include "judge/builtin_rulesets.h"
#include "judge/figures.h"

#define FOUR_TAPS                                                                                  \
    "'notes': [{'time': 1, 'lane': 0}, {'time': 2, 'lane': 0}, {'time': 3, 'lane': 0},"            \
    "{'time': 4, 'lane': 0}]"

static nf_play start(const nf_chart *chart, const char *ruleset)
{
    nf_play_options options = nf_play_options_default();
    assert_true(nf_ruleset_built_in(ruleset, 8, &options.rules));
    return nf_play_start(chart, &options);
}

static void tap(nf_play *play, const int *errors_ms, int count)
{
    for (int i = 0; i < count; i++) {
        const int64_t at_us = (i + 1) * NF_SECOND + errors_ms[i] * NF_MS;
        nf_play_key(play, (nf_input){at_us, 0, true});
        nf_play_key(play, (nf_input){at_us + NF_MS, 0, false});
    }
}

static void assert_shown(const nf_play *play, const char *want)
{
    const nf_figures figures = nf_play_figures(play);
    nf_text got = {0};
    nf_text_add(&got, "");
    for (int i = 0; i < figures.count; i++) {
        nf_text_printf(&got, "%s%s %s", i ? ", " : "", figures.items[i].label,
                       figures.items[i].shown.text);
    }
    assert_string_equal(got.items, want);
    free(got.items);
}

TEST(each_ruleset_has_its_own)
{
    static const struct {
        const char *ruleset;
        int taps, errors_ms[4];
        const char *want;
    } cases[] = {
        {"standard", 4, {0}, ""},
        {"osu", 0, {0}, "Score 0, Ratio –"},
        {"osu", 4, {0}, "Score 1,000,000, Ratio ∞"},
        {"osu", 4, {0, 30, 60, 0}, "Score 728,288, Ratio 2.0:1"},
        // Half of the accuracy part, and 1 / 2.79248 of the combo part.
        {"osu", 2, {0}, "Score 478,716, Ratio ∞"},
        // 640 + 620 + (200 + 16 * sqrt(92)) + (320 + 32 * sqrt(94)), of 2560.
        {"osu-stable", 4, {0, 30, 60, 0}, "Score 876,452, Ratio 2.0:1"},
        {"osu-stable", 1, {0}, "Score 250,000, Ratio ∞"},
        {"osu-stable-v2", 4, {0, 30, 60, 0}, "Score 738,706, Ratio 2.0:1"},
        {"etterna-j4", 4, {0, 0, 0, 30}, "Grade AA, MA 3.0:1, PA ∞"},
        {"itg", 4, {15, 16, 30, 60}, "EX score 67.85%"}, // 3.5 + 3 + 2 + 1, of 14.
        {"quaver", 4, {0, 30, 30, 30}, "Ratio 0.3:1"},
    };
    nf_chart chart = chart_from(FOUR_TAPS);
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_play play = start(&chart, cases[i].ruleset);
        tap(&play, cases[i].errors_ms, cases[i].taps);
        assert_shown(&play, cases[i].want);
        nf_play_free(&play);
    }
    nf_chart_free(&chart);
}

TEST(a_level_begins_exactly_at_its_threshold)
{
    static const struct {
        double percent;
        const char *at, *below;
    } grades[] = {{99.9935, "AAAAA", "AAAA"},
                  {99.955, "AAAA", "AAA"},
                  {99.7, "AAA", "AA"},
                  {93, "AA", "A"},
                  {80, "A", "B"},
                  {60, "C", "D"}};
    nf_chart chart = chart_from(FOUR_TAPS);
    nf_play play = start(&chart, "etterna-j4");
    for (size_t i = 0; i < NF_COUNT(grades); i++) {
        play.score = (nf_score){.points = grades[i].percent, .possible = 100};
        assert_string_equal(nf_play_figures(&play).items[0].shown.text, grades[i].at);
        play.score.points -= 1e-5;
        assert_string_equal(nf_play_figures(&play).items[0].shown.text, grades[i].below);
    }
    play.options.rules.figures = NF_FIGURES_BMS;
    play.score = (nf_score){.counts = {700, 200}, .judgements = 900};
    assert_shown(&play, "EX score 1,600, DJ level AAA");
    play.score.counts[1]--;
    assert_shown(&play, "EX score 1,599, DJ level AA");
    play.score.counts[0] = 100;
    assert_shown(&play, "EX score 399, DJ level F");
    nf_play_free(&play);
    nf_chart_free(&chart);
}

TEST(itgs_ex_score_counts_holds_and_mines)
{
    nf_chart chart = chart_from(FOUR_TAPS);
    nf_play play = start(&chart, "itg");
    play.score = (nf_score){
        .counts = {4}, .ex_hits = 4, .judgements = 4, .kept = 1, .dropped = 1, .mines = 3};
    assert_shown(&play, "EX score 75.00%");
    nf_play_free(&play);
    nf_chart_free(&chart);
}

TEST(a_report_has_them_beside_its_letter)
{
    nf_chart chart = chart_from(FOUR_TAPS);
    nf_play play = start(&chart, "etterna-j4");
    tap(&play, (const int[]){0, 0, 0, 30}, 4);
    nf_text report = nf_report_write(&play, 1);
    assert_contains(report.items, "\"letter\": \"SS\"");
    assert_contains(report.items,
                    "\"figures\": {\"grade\": \"AA\", \"ma_ratio\": 3.0, \"pa_ratio\": null}");
    free(report.items);
    nf_play_free(&play);
    nf_chart_free(&chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ruleset_has_its_own),
        cmocka_unit_test(a_level_begins_exactly_at_its_threshold),
        cmocka_unit_test(itgs_ex_score_counts_holds_and_mines),
        cmocka_unit_test(a_report_has_them_beside_its_letter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
