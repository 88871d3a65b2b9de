#include "support/testing.h"

#include "audio/audio_clock.h"

#define BUFFER (512.0 / 48000)

TEST(the_stream_clock_follows_a_skewed_device_through_late_callbacks)
{
    nf_random random = {1};
    nf_audio_clock clock = {0};
    for (int i = 0; i < 400000; i++) { // Over an hour, on a machine up for a month.
        double due = 2.6e6 + i * BUFFER * (1 + 100e-6);
        double late = i % 50 == 49 ? 0.006 : (double)nf_random_between(&random, 0, 100) * 1e-6;
        nf_audio_clock_update(&clock, due + late, i * BUFFER, BUFFER);
        assert_near(due - clock.origin, i * BUFFER, 0.00015);
    }
    assert_int_equal(clock.dropouts, 0);
}

TEST(an_underrun_is_followed_within_two_callbacks)
{
    nf_audio_clock clock = {0};
    for (int i = 0; i < 1002; i++) {
        nf_audio_clock_update(&clock, 5 + i * BUFFER + (i >= 1000 ? 0.03 : 0), i * BUFFER, BUFFER);
    }
    assert_near(clock.origin, 5.03, 1e-9);
    assert_int_equal(clock.dropouts, 1);
}

// It asks at the end of each of its own 3 ms blocks, so callbacks are up to a block late.
static double asked_at(int buffer)
{
    return ceil(buffer * BUFFER / 0.003 - 1e-9) * 0.003;
}

TEST(late_callbacks_are_told_from_an_underrun_on_a_device_with_its_own_period)
{
    nf_audio_clock clock = {0};
    double settled = 0;
    for (int i = 0; i < 4000; i++) {
        const bool is_held_up = i % 101 < 2;
        const double wall = is_held_up ? i * BUFFER + 0.0023 : asked_at(i);
        nf_audio_clock_update(&clock, wall + (i >= 3000 ? 0.003 : 0), i * BUFFER, BUFFER);
        settled = i == 1000 ? clock.origin : settled;
        if (i > 1000 && i < 3000) {
            assert_near(clock.origin, settled, 0.0002);
        } else if (i > 3003) {
            assert_near(clock.origin, settled + 0.003, 0.001);
        }
    }
}

TEST(a_device_that_is_slow_to_start_has_not_dropped_out)
{
    nf_audio_clock clock = {0};
    for (int i = 0; i < 100; i++) { // It takes two buffers at once, and then 1.7 s to wake.
        nf_audio_clock_update(&clock, i < 2 ? 5 : 6.7 + i * BUFFER, 60 + i * BUFFER, BUFFER);
    }
    assert_near(clock.origin, 6.7 - 60, 1e-9);
    assert_int_equal(clock.dropouts, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stream_clock_follows_a_skewed_device_through_late_callbacks),
        cmocka_unit_test(an_underrun_is_followed_within_two_callbacks),
        cmocka_unit_test(a_device_that_is_slow_to_start_has_not_dropped_out),
        cmocka_unit_test(late_callbacks_are_told_from_an_underrun_on_a_device_with_its_own_period),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
