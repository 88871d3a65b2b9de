#include "support/testing.h"

#include "judge/autoplay.h"
#include "judge/offset_estimate.h"
#include "judge/play_analysis.h"

// Approximately normally distributed.
static double scatter(nf_random *random, double deviation)
{
    double sum = -6;
    for (int i = 0; i < 12; i++) {
        sum += (double)nf_random_between(random, 0, 10000) / 10000;
    }
    return sum * deviation;
}

TEST(calibration_finds_the_offset_despite_noise_and_outliers)
{
    enum { TRIALS = 1000 };
    int within_margin = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        nf_random random = {seed};
        const double truth_ms = (double)nf_random_between(&random, -120, 320);
        double errors_ms[NF_CALIBRATION_TAPS];
        for (int i = 0; i < NF_CALIBRATION_TAPS; i++) {
            double late_ms = i % 8 == 7 ? (double)nf_random_between(&random, 0, 599)
                                        : truth_ms + scatter(&random, 18);
            errors_ms[i] =
                nf_tap_error_ms((i - 2) * NF_CALIBRATION_BEAT_US + nf_us(late_ms / 1000));
        }
        nf_offset_estimate estimate = nf_estimate_offset(errors_ms, NF_CALIBRATION_TAPS);
        assert_near(estimate.offset_ms, truth_ms, 16);
        assert_true(estimate.margin_ms < 14);
        within_margin += fabs(estimate.offset_ms - truth_ms) <= estimate.margin_ms;
    }
    assert_in_range(within_margin, 920, 980); // The 95% interval holds about 95% of the time.
}

TEST(the_analysis_finds_the_late_hand_and_the_worst_passages)
{
    nf_chart chart = steady_chart(2000);
    nf_play_options options = nf_play_options_default();
    nf_inputs flawless = nf_autoplay(&chart, &options);
    nf_inputs inputs = {0};
    NF_EACH (const nf_input, input, flawless) {
        int64_t second = input->time_us / NF_SECOND;
        if (!(second >= 60 && second < 66) && second != 20) {
            NF_PUSH(inputs, (nf_input){input->time_us + (input->lane >= 2 ? 12 * NF_MS : 0),
                                       input->lane, input->down});
        }
    }
    nf_inputs_sort(&inputs);
    nf_play play = nf_play_replay(&chart, &options, &inputs);
    nf_play_analysis analysis = nf_analyze_play(&play);
    assert_near(analysis.hands[0].mean_ms, 0, 1e-9);
    assert_near(analysis.hands[1].mean_ms, 12, 1e-9);
    assert_near(analysis.lanes[3].mean_ms, 12, 1e-9);
    assert_int_equal(analysis.worst_count, 2);
    assert_true(analysis.worst[0].from_us <= 60 * NF_SECOND &&
                analysis.worst[0].until_us >= 66 * NF_SECOND);
    assert_true(analysis.worst[1].from_us <= 20 * NF_SECOND &&
                analysis.worst[1].until_us >= 21 * NF_SECOND);
    nf_play_free(&play);
    free(inputs.items);
    free(flawless.items);
    nf_chart_free(&chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calibration_finds_the_offset_despite_noise_and_outliers),
        cmocka_unit_test(the_analysis_finds_the_late_hand_and_the_worst_passages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
