#include "support/testing.h"

#include "chart/lint.h"
#include "edit/autochart.h"

static nf_attacks random_attacks(nf_random *random, int ticks, int step)
{
    nf_attacks attacks = {0};
    for (int tick = 0; tick < ticks; tick += step) {
        if (nf_random_between(random, 0, 9) > 1) {
            NF_PUSH(attacks, (nf_attack){tick, (float)nf_random_between(random, 1, 6),
                                         (float)nf_random_between(random, 1, 100),
                                         (float)nf_random_between(random, 0, 70),
                                         nf_random_between(random, 0, 7) ? 0 : 3});
        }
    }
    return attacks;
}

// No more than two keys are ever down, and no finger has to hurry.
static void assert_playable(const nf_chart *chart, int64_t music_us)
{
    nf_lint_warnings warnings = nf_lint_chart(chart, music_us);
    assert_int_equal(warnings.count, 0);
    free(warnings.items);
    int64_t free_us[4] = {-NF_SECOND, -NF_SECOND, -NF_SECOND, -NF_SECOND};
    size_t uses[4] = {0};
    NF_EACH (const nf_note, note, chart->notes) {
        int down = 1;
        for (int lane = 0; lane < 4; lane++) {
            down += free_us[lane] >= note->start.us;
        }
        assert_true(down <= 2);
        assert_true(note->start.us - free_us[note->lane] >= 140 * NF_MS);
        free_us[note->lane] = note->end.us;
        uses[note->lane]++;
    }
    for (int lane = 0; lane < 4; lane++) {
        assert_true(uses[lane] > chart->notes.count / 6);
    }
}

TEST(drafts_are_playable_and_each_is_busier_than_the_last)
{
    enum { BEATS = 256 };
    nf_random random = {1};
    for (int bpm = 58; bpm <= 265; bpm += 3) {
        nf_attacks attacks = random_attacks(&random, BEATS * NF_TICKS, 3 + bpm % 2);
        const int64_t music_us = nf_us(BEATS * 60.0 / bpm);
        size_t fewer = 0;
        for (int level = 0; level < NF_DRAFT_LEVELS; level++) {
            nf_chart chart = nf_chart_make();
            NF_PUSH(chart.timing.bpms, (nf_beat_value){0, bpm});
            nf_chart_build_tempo(&chart);
            nf_autochart(&chart, level, &attacks, music_us);
            assert_playable(&chart, music_us);
            if (chart.notes.count <= fewer) {
                fail_msg("at %d BPM, level %d is no busier than the last", bpm, level);
            }
            fewer = chart.notes.count;
            nf_chart_free(&chart);
        }
        free(attacks.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drafts_are_playable_and_each_is_busier_than_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
