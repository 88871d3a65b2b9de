#include "support/testing.h"

#include "platform/audio/heard_time.h"

TEST(the_next_frame_is_heard_after_all_that_was_written_before_it)
{
    const int64_t now_us = 50 * NF_SECOND;
    const int64_t year_s = 31536000;
    const struct {
        const char *name;
        int64_t written;
        nf_device_position position;
        int64_t want_us, want_written;
    } cases[] = {
        {"in frames", 4800, {4320, 48000, now_us, 96}, 10000, 4800},
        {"in bytes", 4800, {34560, 384000, now_us, 96}, 10000, 4800},
        {"read 3 ms ago", 4800, {4320, 48000, now_us - 3000, 96}, 7000, 4800},
        {"not started", 96, {0, 48000, 0, 96}, 2000, 96},
        {"ran dry and waited", 4800, {4800, 48000, now_us, 0}, 0, 4800},
        {"ran dry and counted on", 4800, {9600, 48000, now_us, 96}, 2000, 9696},
        {"stuck at the start", 480000, {0, 48000, now_us, 96}, NF_SECOND, 480000},
        {"after a year, in 100 ns",
         year_s * 48000 + 480,
         {year_s * 10000000, 10000000, now_us, 96},
         10000,
         year_s * 48000 + 480},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        int64_t written = cases[i].written;
        const int64_t got_us = nf_time_until_heard(&written, cases[i].position, now_us);
        if (got_us != cases[i].want_us || written != cases[i].want_written) {
            fail_msg("%s: got %d us", cases[i].name, (int)got_us);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_next_frame_is_heard_after_all_that_was_written_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
