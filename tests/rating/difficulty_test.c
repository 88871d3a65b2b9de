#include "support/testing.h"

#include "files/song_file.h"
#include "os/file.h"
#include "os/path.h"
#include "rating/difficulty.h"

// Adds `count` rows, `step_ms` apart, going round a pattern such as "x... .x.x". A [ is a hold of
// half a step and a * is a mine.
static void add_rows(nf_chart *chart, const char *pattern, int count, int step_ms)
{
    chart->keys = (int)strcspn(pattern, " ");
    size_t width = (size_t)chart->keys + 1, rows = (strlen(pattern) + 1) / width;
    int64_t us = chart->notes.count > 0 ? NF_LAST(chart->notes).start.us : 0;
    for (int row = 0; row < count; row++) {
        us += step_ms * NF_MS;
        for (int lane = 0; lane < chart->keys; lane++) {
            char symbol = pattern[(size_t)row % rows * width + (size_t)lane];
            nf_note note = {.start = nf_moment_at(us), .lane = (uint8_t)lane};
            if (symbol == '[' || symbol == '*') {
                note.type = symbol == '[' ? NF_HOLD : NF_MINE;
            }
            note.end = nf_moment_at(us + (symbol == '[' ? step_ms * NF_MS / 2 : 0));
            if (symbol != '.') {
                NF_PUSH(chart->notes, note);
            }
        }
    }
}

static double rate_and_free(nf_chart *chart)
{
    nf_chart_sort(chart);
    double rating = nf_chart_rating(chart);
    nf_chart_free(chart);
    return rating;
}

static double rate_rows(const char *pattern, int count, int step_ms)
{
    nf_chart chart = nf_chart_make();
    add_rows(&chart, pattern, count, step_ms);
    return rate_and_free(&chart);
}

#define STREAM "x... ..x. .x.. ...x"

TEST(the_scale_runs_from_nothing_to_extremes)
{
    assert_near(rate_rows("....", 1, 100), 0, 0);
    assert_near(rate_rows("*.*.", 100, 100), 0, 0);
    assert_near(rate_rows(STREAM, 90, 1000), 1, 0.3);
    assert_near(rate_rows(STREAM, 900, 94), 10, 2); // Sixteenths at 160 BPM.
    assert_true(rate_rows("x.x. .x.. x..x .x..", 1500, 63) > 20);
    assert_true(isfinite(rate_rows("xxxxxxxxxxxxxxxxxx", 1000, 0)));
    assert_true(rate_rows("x", 1, 0) > 0);
}

TEST(at_one_density_jacks_and_one_hand_are_harder)
{
    assert_true(rate_rows("x... x... ..x. ..x. .x.. .x.. ...x ...x", 600, 100) >
                1.1 * rate_rows(STREAM, 600, 100));
    assert_true(rate_rows("x... .x..", 600, 100) > 1.1 * rate_rows("x... ...x", 600, 100));
}

TEST(a_chord_costs_more_than_a_note_and_less_than_its_notes_apart)
{
    double chords = rate_rows("xx.. ..xx", 300, 200);
    assert_true(chords > rate_rows(STREAM, 300, 200) && chords < rate_rows(STREAM, 600, 100));
}

TEST(releases_add_strain)
{
    assert_true(rate_rows("[... ..[. .[.. ...[", 600, 100) > 1.1 * rate_rows(STREAM, 600, 100));
}

static double rate_taps_beside_a_hold(uint8_t lane)
{
    nf_chart chart = nf_chart_make();
    add_rows(&chart, "x...", 100, 300);
    nf_note hold = {nf_moment_at(0), nf_moment_at(31 * NF_SECOND), .lane = lane, .type = NF_HOLD};
    NF_PUSH(chart.notes, hold);
    return rate_and_free(&chart);
}

TEST(a_hold_hampers_its_own_hand)
{
    assert_true(rate_taps_beside_a_hold(1) > 1.1 * rate_taps_beside_a_hold(2));
}

TEST(a_burst_counts_for_less_than_a_long_run_and_rest_takes_nothing_away)
{
    double burst = rate_rows(STREAM, 30, 60), run = rate_rows(STREAM, 1500, 60);
    assert_true(burst < run / 2);
    assert_true(rate_rows(STREAM, 150000, 60) < 1.1 * run);
    nf_chart chart = nf_chart_make();
    add_rows(&chart, STREAM, 1500, 60);
    add_rows(&chart, STREAM, 1000, 1000);
    assert_near(rate_and_free(&chart), run, 1e-9);
}

TEST(mirror_and_offset_change_nothing_and_rate_raises_it)
{
    nf_random random = {1};
    for (int round = 0; round < 200; round++) {
        nf_chart chart = random_chart(&random, 300, 20 * NF_MS);
        double rating = nf_chart_rating(&chart);
        NF_EACH (nf_note, note, chart.notes) {
            note->lane = (uint8_t)(chart.keys - 1 - note->lane);
            note->start.us -= 12345678;
            note->end.us -= 12345678;
        }
        nf_chart_sort(&chart);
        assert_near(nf_chart_rating(&chart), rating, 1e-9);
        NF_EACH (nf_note, note, chart.notes) {
            note->start.us = note->start.us * 20 / 21;
            note->end.us = note->end.us * 20 / 21;
        }
        assert_true(rate_and_free(&chart) > rating);
    }
}

// Each bundled song lists its charts of one key count from the easiest up.
TEST(bundled_charts_rise_as_they_are_named)
{
    nf_problems problems = {0};
    nf_strings names = {0};
    assert_true(nf_folder_list(NF_PROJECT "/charts", &names, &problems));
    assert_true(names.count > 0);
    NF_EACH (char *, name, names) {
        char *path = nf_path_join(NF_PROJECT "/charts", *name);
        nf_song song = {0};
        double easier[NF_MAX_KEYS + 1] = {0};
        assert_int_equal(nf_song_read(path, (nf_read_options){0}, &song, &problems), NF_READ_OK);
        NF_EACH (const nf_chart, chart, song) {
            double rating = nf_chart_rating(chart);
            if (rating <= easier[chart->keys]) {
                fail_msg("%s: %s is out of order", *name, nf_chart_text(chart, NF_DIFFICULTY));
            }
            easier[chart->keys] = rating;
        }
        nf_song_free(&song);
        free(path);
    }
    nf_strings_free(&names);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scale_runs_from_nothing_to_extremes),
        cmocka_unit_test(at_one_density_jacks_and_one_hand_are_harder),
        cmocka_unit_test(a_chord_costs_more_than_a_note_and_less_than_its_notes_apart),
        cmocka_unit_test(releases_add_strain),
        cmocka_unit_test(a_hold_hampers_its_own_hand),
        cmocka_unit_test(a_burst_counts_for_less_than_a_long_run_and_rest_takes_nothing_away),
        cmocka_unit_test(mirror_and_offset_change_nothing_and_rate_raises_it),
        cmocka_unit_test(bundled_charts_rise_as_they_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
