#include "support/testing.h"

#include "chart/note_field.h"
#include "chart/note_position.h"
#include "chart/scroll.h"

TEST(the_formula_gives_the_worked_examples)
{
    assert_near(nf_note_y(400, 400, 1, 11.25, 10.5), 100, 0);
    assert_near(nf_note_y(400, 400, 1, 11.25, 11.25), 400, 0);
    assert_near(nf_note_y(400, 400, 0.5, 11.25, 9.25), 0, 0);
    assert_near(nf_note_y(400, 400, 0.5, 11.25, 10.25), 200, 0);
}

// The y of a chart's only note, with judge_y = dist = 400 and a = 1. NAN if it is off screen.
static double y_at(const char *members, double seconds, bool effects)
{
    nf_chart chart = chart_from(members);
    nf_note_field *field = nf_note_field_create(&chart, effects);
    nf_visible_note seen;
    size_t count =
        nf_note_field_notes(field, &(nf_field_view){nf_us(seconds), 1, 400, 400, 0, 800}, &seen, 1);
    nf_note_field_destroy(field);
    nf_chart_free(&chart);
    return count ? seen.y : NAN;
}

TEST(effects_move_notes_as_worked_out)
{
    static const struct {
        const char *members;
        double at, want, plain;
    } cases[] = {
        // A tempo change alone leaves the speed as it is...
        {"'bpm': [{'beat': 0, 'bpm': 60}, {'beat': 2, 'bpm': 240}], 'notes': [{'beat': 4, 'lane': "
         "0}]",
         1.75, 100, 100},
        // ...unless distance is counted in beats: 2.25 beats, of which 4 make a screen.
        {"'scroll_bpm': 240, 'bpm': [{'beat': 0, 'bpm': 60}, {'beat': 2, 'bpm': 240}], 'notes': "
         "[{'beat': 4, 'lane': 0}]",
         1.75, 175, 100},
        // The stop lasts from 2 to 2.5, and the note is a quarter of a second after it.
        {"'bpm': 60, 'stops': [{'beat': 2, 'seconds': 0.5}], 'notes': [{'beat': 2.25, 'lane': 0}]",
         2.0, 300, 100},
        {"'bpm': 60, 'stops': [{'beat': 2, 'seconds': 0.5}], 'notes': [{'beat': 2.25, 'lane': 0}]",
         2.5, 300, 300},
        {"'scroll': [{'time': 2, 'speed': 0.5}], 'notes': [{'time': 2.5, 'lane': 0}]", 1.75, 200,
         100},
        {"'offset': 1, 'bpm': 60, 'scroll': [{'beat': 1, 'speed': -1}], 'notes': [{'time': 2.5, "
         "'lane': 0}]",
         2, 600, 200},
        // Half way through a zoom from 1 to 3.
        {"'zoom': [{'time': 1, 'factor': 3, 'length': 2}], 'notes': [{'time': 2.25, 'lane': 0}]", 2,
         200, 300},
        {"'groups': [{'scroll': [{'time': 0, 'speed': 2}]}], 'notes': [{'time': 2.25, 'lane': 0, "
         "'group': 1}]",
         2, 200, 300},
        // A warped half beat still takes up its room.
        {"'scroll_bpm': 60, 'bpm': 60, 'warps': [{'beat': 2, 'length': 0.5}], 'notes': [{'beat': "
         "2.5, 'lane': 0}]",
         1.75, 100, 300},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_near(y_at(cases[i].members, cases[i].at, true), cases[i].want, 1e-6);
        assert_near(y_at(cases[i].members, cases[i].at, false), cases[i].plain, 1e-6);
    }
}

static size_t count_one_by_one(const nf_chart *chart, const nf_scroll *scroll,
                               const nf_field_view *view)
{
    size_t count = 0;
    double now = nf_scroll_at(scroll, view->now_us);
    NF_EACH (const nf_note, note, chart->notes) {
        double y = nf_note_y(view->judge_y, view->dist, view->speed,
                             nf_scroll_at(scroll, note->start.us), now);
        double end_y = nf_note_y(view->judge_y, view->dist, view->speed,
                                 nf_scroll_at(scroll, note->end.us), now);
        count += fmax(y, end_y) >= view->top && fmin(y, end_y) <= view->bottom &&
                 note->end.us >= view->now_us - 10 * NF_SECOND;
    }
    return count;
}

TEST(the_index_finds_what_a_full_search_finds)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        nf_random random = {seed};
        nf_chart chart = random_chart(&random, 300, NF_MS);
        for (int i = 0; i < 30; i++) {
            NF_PUSH(chart.groups.items[0].scroll,
                    (nf_scroll_change){nf_moment_at(i * NF_SECOND),
                                       (double)nf_random_between(&random, -3, 5)});
        }
        nf_scroll scroll = nf_scroll_build(&chart, &chart.groups.items[0]);
        nf_note_field *field = nf_note_field_create(&chart, true);
        for (int i = 0; i < 50; i++) {
            nf_visible_note seen[300];
            nf_field_view view = {nf_random_between(&random, -NF_SECOND, 40 * NF_SECOND),
                                  0.731,
                                  600,
                                  i % 2 ? 600 : -600,
                                  0,
                                  720};
            assert_int_equal(nf_note_field_notes(field, &view, seen, NF_COUNT(seen)),
                             count_one_by_one(&chart, &scroll, &view));
        }
        nf_note_field_destroy(field);
        free(scroll.items);
        nf_chart_free(&chart);
    }
}

TEST(lines_follow_the_meter)
{
    nf_chart chart = chart_from(
        "'bpm': 60, 'meter': [{'beat': 4, 'beats': 3}], 'notes': [{'beat': 10, 'lane': 0}]");
    nf_note_field *field = nf_note_field_create(&chart, true);
    nf_visible_note seen[32];
    assert_int_equal(nf_note_field_lines(field, &(nf_field_view){0, 0.1, 400, 400, 0, 400}, seen,
                                         NF_COUNT(seen)),
                     11);
    for (int beat = 0; beat <= 10; beat++) {
        assert_int_equal(seen[beat].id, beat == 0 || beat == 4 || beat == 7 || beat == 10);
        assert_near(seen[beat].y, 400 - 40 * beat, 1e-6);
    }
    nf_note_field_destroy(field);
    nf_chart_free(&chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_formula_gives_the_worked_examples),
        cmocka_unit_test(effects_move_notes_as_worked_out),
        cmocka_unit_test(the_index_finds_what_a_full_search_finds),
        cmocka_unit_test(lines_follow_the_meter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
