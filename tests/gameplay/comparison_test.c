#include "support/testing.h"

#include "chart/modifiers.h"
#include "gameplay/comparison.h"

// Hits the notes from `from` up to `until`, exactly, and misses the rest.
static nf_play play_part(const nf_chart *chart, size_t from, size_t until, unsigned modifiers)
{
    nf_play_options options = nf_play_options_default();
    nf_inputs inputs = {0};
    options.modifiers = modifiers;
    for (const nf_note *note = chart->notes.items + from; note < chart->notes.items + until;
         note++) {
        NF_PUSH(inputs, (nf_input){note->start.us, note->lane, true});
        NF_PUSH(inputs, (nf_input){note->end.us + 1, note->lane, false});
    }
    nf_inputs_sort(&inputs);
    const nf_play play = nf_play_replay(chart, &options, &inputs);
    free(inputs.items);
    return play;
}

TEST(the_lead_changes_hands_as_each_misses)
{
    nf_chart chart =
        chart_from("'notes': [{'time': 1, 'step': 1, 'rows': ['x...', 'x...', 'x...', 'x...']}]");
    nf_play early = play_part(&chart, 0, 2, 0);
    nf_play late = play_part(&chart, 1, 4, 0);
    const nf_play_comparison end = nf_compare_plays(&early, &late);
    assert_int_equal(end.leader, 1);
    assert_near(end.margin, -25, 1e-9);
    assert_int_equal(nf_compare_plays(&late, &early).leader, 0);
    assert_int_equal(nf_compare_plays(&late, &late).leader, NF_TIED);

    const nf_lead_history history = nf_lead_history_of(&early, &late);
    assert_near(history.margins[NF_LEAD_POINTS / 6], 100, 1e-3);   // At 1.5 s,
    assert_near(history.margins[NF_LEAD_POINTS / 2], 50, 1e-3);    // 2.5 s,
    assert_near(history.margins[NF_LEAD_POINTS * 5 / 6], 0, 1e-3); // 3.5 s,
    assert_near(history.margins[NF_LEAD_POINTS - 1], -25, 1e-3);   // and the end.
    nf_play_free(&early);
    nf_play_free(&late);
    nf_chart_free(&chart);
}

TEST(a_play_that_failed_loses_however_accurate)
{
    nf_chart chart = steady_chart(600);
    nf_play failed = play_part(&chart, 100, 600, NF_LIFE_GAUGE);
    nf_play poor = play_part(&chart, 0, 100, 0);
    const nf_play_comparison end = nf_compare_plays(&failed, &poor);
    assert_true(end.margin > 0 && end.is_by_failure);
    assert_int_equal(end.leader, 1);
    nf_play_free(&failed);
    nf_play_free(&poor);
    nf_chart_free(&chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lead_changes_hands_as_each_misses),
        cmocka_unit_test(a_play_that_failed_loses_however_accurate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
