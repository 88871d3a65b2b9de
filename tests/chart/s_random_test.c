#include "support/testing.h"

#include "chart/modifiers.h"
#include "chart/summary.h"

enum { KEYS = 8 };

// 7+1, and so crowded that there is often only one lane left. Each note's `source` is its number,
// and so is the sound of its cue and of its hit sound.
static nf_chart crowded_chart(uint64_t seed)
{
    nf_random random = {seed};
    nf_chart chart = nf_chart_make();
    chart.keys = KEYS;
    chart.scratch_lanes = 1;
    for (int lane = 0; lane < KEYS; lane++) {
        for (int64_t us = 0; us < 5 * NF_SECOND;) {
            const int64_t end_us = us + nf_random_between(&random, 0, 3) * 50 * NF_MS;
            const uint32_t number = (uint32_t)chart.notes.count;
            NF_PUSH(chart.notes, (nf_note){nf_moment_at(us), nf_moment_at(end_us), number, 0,
                                           (uint8_t)lane, end_us > us ? NF_HOLD : NF_TAP});
            NF_PUSH(chart.cues, (nf_cue){nf_moment_at(us), number, 1, lane});
            NF_PUSH(chart.hit_sounds, (nf_hit_sound){us, number, .lane = (uint8_t)lane});
            us = end_us + nf_random_between(&random, 1, 3) * 25 * NF_MS;
        }
    }
    nf_chart_sort(&chart);
    return chart;
}

TEST(no_note_lands_in_a_hold_and_sounds_follow)
{
    for (uint64_t seed = 0; seed < 50; seed++) {
        nf_chart chart = crowded_chart(seed);
        const size_t count = chart.notes.count;
        uint8_t *lanes = nf_alloc(count, 1);
        NF_EACH (const nf_note, note, chart.notes) {
            lanes[note->source] = note->lane;
        }
        const uint64_t hash = nf_chart_hash(&chart);
        nf_chart_modify(&chart, NF_S_RANDOM | (seed % 2 ? NF_MIRROR : 0), seed);
        assert_int_equal(nf_chart_id_of(&chart).hash, hash);
        assert_int_equal(chart.notes.count, count);
        int64_t free_us[KEYS] = {0};
        size_t moved = 0;
        NF_EACH (const nf_note, note, chart.notes) {
            assert_true(note->start.us >= free_us[note->lane]);
            assert_int_equal(note->lane == 0, lanes[note->source] == 0);
            free_us[note->lane] = note->end.us + 1;
            moved += note->lane != lanes[note->source];
            lanes[note->source] = note->lane;
        }
        assert_true(moved > count / 2);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(chart.cues.items[i].lane, lanes[chart.cues.items[i].sound]);
            assert_int_equal(chart.hit_sounds.items[i].lane,
                             lanes[chart.hit_sounds.items[i].index]);
        }
        free(lanes);
        nf_chart_free(&chart);
    }
}

// The lanes that twelve notes of one lane get.
static nf_short_text lanes_of_a_jack(int64_t gap_ms, int keys, uint64_t seed)
{
    nf_chart chart = nf_chart_make();
    chart.keys = keys;
    for (int i = 0; i < 12; i++) {
        const nf_moment at = nf_moment_at(i * gap_ms * NF_MS);
        NF_PUSH(chart.notes, (nf_note){.start = at, .end = at});
    }
    nf_chart_modify(&chart, NF_S_RANDOM, nf_seed_if_used(&chart, NF_S_RANDOM, seed));
    nf_short_text lanes = {""};
    NF_EACH (const nf_note, note, chart.notes) {
        lanes.text[note - chart.notes.items] = (char)('0' + note->lane);
    }
    nf_chart_free(&chart);
    return lanes;
}

// Stored replays hang on these. They are SplitMix64's numbers modulo 7.
TEST(a_seed_always_gives_the_same_lanes)
{
    assert_string_equal(lanes_of_a_jack(40, 7, 1).text, "201052031412");
    assert_string_equal(lanes_of_a_jack(40, 7, 2).text, "400132052101");
}

TEST(no_jack_is_faster_than_40_ms_where_it_can_be_helped)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        assert_contains("0101010101010", lanes_of_a_jack(39, 2, seed).text);
        assert_contains("0101010101010", lanes_of_a_jack(5, 2, seed).text);
    }
}

TEST(lanes_are_labelled_with_their_scratches)
{
    assert_string_equal(nf_lanes_label(8, 0).text, "8K");
    assert_string_equal(nf_lanes_label(8, 1 << 7).text, "7+1");
    assert_string_equal(nf_lanes_label(16, 1 | 1 << 15).text, "14+2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_note_lands_in_a_hold_and_sounds_follow),
        cmocka_unit_test(a_seed_always_gives_the_same_lanes),
        cmocka_unit_test(no_jack_is_faster_than_40_ms_where_it_can_be_helped),
        cmocka_unit_test(lanes_are_labelled_with_their_scratches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
