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

// Each is too long to count as a loop.
#define STREAM "x... ..x. .x.. ...x x... .x.. ..x. x... ...x .x.. ...x ..x."
#define JUMPSTREAM "x.x. .x.. x..x ..x. xx.. ...x .xx. x... ..xx .x.."
#define HANDSTREAM "x.xx .x.. x..x ..x. xx.x ..x. .x.x x... .xxx x... ..xx .x.."
#define JACKS "x... x... ..x. ..x. ..x. .x.. .x.. ...x ...x ...x"
#define CHORDJACKS "xx.x .xxx x.x. xxx. .x.x xx.. x.xx ..xx"
#define HOLDS "[... ..[. .[.. ...[ [... .[.. ..[. [... ...[ .[.. ...[ ..[."

// Single notes in random lanes, never the same twice running.
static void add_stream(nf_chart *chart, int count, int step_ms)
{
    nf_random random = {7};
    int64_t us = chart->notes.count > 0 ? NF_LAST(chart->notes).start.us : 0;
    for (int i = 0, lane = 0; i < count; i++) {
        us += step_ms * NF_MS;
        lane =
            (lane + 1 + (int)(nf_random_next(&random) % (uint64_t)(chart->keys - 1))) % chart->keys;
        NF_PUSH(chart->notes, (nf_note){nf_moment_at(us), nf_moment_at(us), .lane = (uint8_t)lane});
    }
}

static nf_rating rate_stream(int keys, int count, int step_ms)
{
    nf_chart chart = nf_chart_make();
    chart.keys = keys;
    add_stream(&chart, count, step_ms);
    const nf_rating rating = nf_rate_chart(&chart, 1);
    nf_chart_free(&chart);
    return rating;
}

TEST(the_scale_runs_from_nothing_to_extremes)
{
    assert_near(rate_rows("....", 1, 100), 0, 0);
    assert_near(rate_rows("*.*.", 100, 100), 0, 0);
    assert_near(rate_rows(STREAM, 90, 1000), 1, 0.3);
    assert_near(rate_rows(STREAM, 900, 94), 10, 2); // Sixteenths at 160 BPM.
    assert_true(rate_rows(JUMPSTREAM, 1500, 63) > 20);
    assert_true(isfinite(rate_rows("xxxxxxxxxxxxxxxxxx", 1000, 0)));
    assert_true(rate_rows("x", 1, 0) > 0);
}

TEST(at_one_density_jacks_and_one_hand_are_harder)
{
    assert_true(rate_rows(JACKS, 600, 100) > 1.1 * rate_rows(STREAM, 600, 100));
    assert_true(rate_rows("x... .x..", 600, 60) > 1.05 * rate_rows("x... ...x", 600, 60));
}

TEST(a_chord_costs_more_than_a_note_and_less_than_its_notes_apart)
{
    double chords = rate_rows(JUMPSTREAM, 300, 200);
    assert_true(chords > rate_rows(STREAM, 300, 200) && chords < rate_rows(STREAM, 450, 133));
}

TEST(releases_add_strain)
{
    assert_true(rate_rows(HOLDS, 600, 300) > 1.1 * rate_rows(STREAM, 600, 300));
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
    const double with_rest = rate_and_free(&chart);
    assert_true(with_rest > 0.999 * run && with_rest < 1.02 * run);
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
        assert_near(nf_chart_rating(&chart), rating, 1e-4);
        assert_true(nf_rate_chart(&chart, 1.05).overall > rating);
        nf_chart_free(&chart);
    }
}

TEST(a_loop_rates_far_below_a_stream_of_as_many_notes)
{
    static const struct {
        const char *pattern;
        int notes_a_row;
    } loops[] = {
        {"x... .x.. ..x. ...x", 1},
        {"x... ..x. .x.. ...x", 1},
        {"x... .x.. ..x. ...x ..x. .x..", 1},
        {"xx.. ..xx", 2},
        {"x.x. .x.x", 2},
        {"x...... .x..... ..x.... ...x... ....x.. .....x. ......x", 1},
        {"xxx... ...xxx", 3},
    };
    for (size_t i = 0; i < NF_COUNT(loops); i++) {
        const int keys = (int)strcspn(loops[i].pattern, " "), size = loops[i].notes_a_row;
        for (int step_ms = 30; step_ms <= 120; step_ms *= 2) {
            const double share = rate_rows(loops[i].pattern, 1800 / size, step_ms * size) /
                                 rate_stream(keys, 1800, step_ms).overall;
            if (share >= 0.7) {
                fail_msg("%s at %d ms: %.2f of a stream", loops[i].pattern, step_ms, share);
            }
        }
    }
}

static double rate_easy_chart_with_spike(int seconds)
{
    nf_chart chart = nf_chart_make();
    add_stream(&chart, 600, 250);
    add_rows(&chart, JUMPSTREAM, 16 * seconds, 62);
    add_stream(&chart, 600, 250);
    return rate_and_free(&chart);
}

TEST(a_short_spike_counts_for_little_and_a_hard_passage_for_much)
{
    assert_true(rate_easy_chart_with_spike(2) < 1.2 * rate_easy_chart_with_spike(0));
    assert_true(rate_easy_chart_with_spike(20) > 3 * rate_easy_chart_with_spike(0));
}

// Checks that the chart is rated as that one pattern, and frees it.
static void assert_all_one_pattern(nf_chart *chart, nf_skill pattern)
{
    const nf_rating rating = nf_rate_chart(chart, 1);
    nf_skill found[2];
    assert_int_equal(nf_main_skills(&rating, found), 1);
    assert_string_equal(nf_skill_names[found[0]], nf_skill_names[pattern]);
    assert_near(rating.skills[pattern], rating.overall, 0);
    for (nf_skill other = 0; other < NF_SKILL_STAMINA; other++) {
        assert_true(other == pattern || rating.skills[other] < rating.overall / 2);
    }
    nf_chart_free(chart);
}

TEST(each_pattern_is_named_on_any_number_of_keys)
{
    static const struct {
        const char *rows;
        nf_skill pattern;
    } cases[] = {
        {STREAM, NF_SKILL_STREAM},
        {JUMPSTREAM, NF_SKILL_JUMPSTREAM},
        {HANDSTREAM, NF_SKILL_HANDSTREAM},
        {JACKS, NF_SKILL_JACK},
        {CHORDJACKS, NF_SKILL_CHORDJACK},
        {HOLDS, NF_SKILL_HOLDS},
        {"x", NF_SKILL_JACK},
        {"x...x.. ..x.... .x....x ...x...", NF_SKILL_JUMPSTREAM},
        {"x.x..x. .x..x.. ...x..x", NF_SKILL_HANDSTREAM},
        {"x........x ....x....x x...x.....", NF_SKILL_CHORDJACK},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_chart chart = nf_chart_make();
        add_rows(&chart, cases[i].rows, 600, 100);
        assert_all_one_pattern(&chart, cases[i].pattern);
    }
}

TEST(an_uneven_rhythm_is_technical_but_rounded_times_are_not)
{
    nf_chart uneven = nf_chart_make(), rounded = nf_chart_make();
    for (int i = 0; i < 200; i++) {
        add_rows(&uneven, "x... ..x.", 2, 90);
        add_rows(&uneven, ".x.. ...x", 2, 60);
        add_rows(&rounded, "x... ..x.", 2, 62);
        add_rows(&rounded, ".x.. ...x", 2, 63);
    }
    assert_all_one_pattern(&uneven, NF_SKILL_TECHNICAL);
    assert_all_one_pattern(&rounded, NF_SKILL_STREAM);
}

TEST(main_patterns_come_from_the_hard_parts)
{
    nf_chart chart = nf_chart_make();
    nf_skill found[2];
    nf_rating rating = nf_rate_chart(&chart, 1);
    assert_int_equal(nf_main_skills(&rating, found), 0);
    add_rows(&chart, STREAM, 1200, 300);
    add_rows(&chart, CHORDJACKS, 400, 110);
    rating = nf_rate_chart(&chart, 1);
    assert_int_equal(nf_main_skills(&rating, found), 1);
    assert_int_equal(found[0], NF_SKILL_CHORDJACK);
    nf_chart_free(&chart);
    rating =
        (nf_rating){10, {[NF_SKILL_STREAM] = 9, [NF_SKILL_JACK] = 10, [NF_SKILL_STAMINA] = 10}};
    assert_int_equal(nf_main_skills(&rating, found), 2);
    assert_int_equal(found[0], NF_SKILL_JACK);
    assert_int_equal(found[1], NF_SKILL_STREAM);
}

TEST(stamina_grows_with_length)
{
    const nf_rating brief = rate_stream(4, 300, 70), endless = rate_stream(4, 6000, 70);
    assert_true(brief.skills[NF_SKILL_STAMINA] < 0.5 * brief.overall);
    assert_near(endless.skills[NF_SKILL_STAMINA], endless.overall, 0);
}

TEST(each_note_has_the_pattern_around_it)
{
    nf_chart chart = nf_chart_make();
    add_rows(&chart, STREAM, 48, 100);
    add_rows(&chart, "x*..", 40, 100);
    add_rows(&chart, "..x.", 1, 5000);
    uint8_t patterns[48 + 80 + 1];
    assert_int_equal(chart.notes.count, sizeof patterns);
    nf_classify_notes(&chart, patterns);
    for (int i = 0; i < 40; i++) {
        assert_int_equal(patterns[i], NF_SKILL_STREAM);
    }
    for (int i = 60; i < 128; i++) {
        assert_int_equal(patterns[i], i % 2 ? NF_SKILLS : NF_SKILL_JACK);
    }
    assert_int_equal(patterns[128], NF_SKILLS);
    nf_chart_free(&chart);
}

TEST(a_rate_is_like_a_faster_chart_and_can_be_estimated)
{
    nf_chart chart = nf_chart_make();
    add_rows(&chart, JUMPSTREAM, 1200, 120);
    const nf_rating plain = nf_rate_chart(&chart, 1);
    assert_near(nf_rating_at_rate(&plain, 1).overall, plain.overall, 0);
    for (int step_ms = 80; step_ms <= 160; step_ms += 20) {
        const nf_rating exact = nf_rate_chart(&chart, 120.0 / step_ms);
        const nf_rating estimate = nf_rating_at_rate(&plain, 120.0 / step_ms);
        // The faster chart is cut into sections at other places.
        assert_near(rate_rows(JUMPSTREAM, 1200, step_ms) / exact.overall, 1, 0.04);
        assert_near(estimate.overall / exact.overall, 1, 0.08); // As documented for 1.5.
        assert_near(estimate.skills[NF_SKILL_JUMPSTREAM], estimate.overall, 0);
    }
    nf_chart_free(&chart);
}

// Each bundled song lists its charts of one key count from the easiest up.
TEST(bundled_charts_rise_as_they_are_named)
{
    nf_problems problems = {0};
    nf_strings names = {0};
    assert_true(nf_folder_list(NF_PROJECT "/charts", &names, &problems));
    assert_true(names.count > 0);
    NF_EACH (char *, name, names) {
        if (strcmp(*name, "courses") == 0) {
            continue;
        }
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
        cmocka_unit_test(a_loop_rates_far_below_a_stream_of_as_many_notes),
        cmocka_unit_test(a_short_spike_counts_for_little_and_a_hard_passage_for_much),
        cmocka_unit_test(each_pattern_is_named_on_any_number_of_keys),
        cmocka_unit_test(an_uneven_rhythm_is_technical_but_rounded_times_are_not),
        cmocka_unit_test(main_patterns_come_from_the_hard_parts),
        cmocka_unit_test(stamina_grows_with_length),
        cmocka_unit_test(each_note_has_the_pattern_around_it),
        cmocka_unit_test(a_rate_is_like_a_faster_chart_and_can_be_estimated),
        cmocka_unit_test(bundled_charts_rise_as_they_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
