#include "support/sandbox.h"
#include "support/sound.h"

#include "gameplay/song_clock.h"

TEST(a_paused_clock_stands_still_and_resumes_in_time_at_another_rate)
{
    write_clicks((click_track){"a.wav", WAV_16, 44100, 1, 5, 1, 1});
    fake_device r = fake_device_open();
    nf_song_clock clock = nf_song_clock_make(r.mixer);
    clock.offsets = (nf_offsets){.audio_us = 10 * NF_MS, .song_us = 3 * NF_MS};
    nf_song_clock_set_track(&clock, (nf_track_spec){.path = "a.wav", .rate = 1});
    assert_true(nf_song_clock_start_music_at(&clock, 0, NULL));
    fake_device_run(&r, 1.5);
    assert_near((double)nf_song_clock_time_at(&clock, nf_us(NF_LAST(r.clicks))), 987000, 25);

    nf_song_clock_pause(&clock, r.wall_us, NF_QUICK_FADE_US);
    fake_device_run(&r, 2);
    nf_song_clock_update(&clock, r.wall_us);
    assert_int_equal(r.clicks.count, 1);
    assert_near((double)nf_song_clock_time_at(&clock, r.wall_us), 1487000, 25);

    nf_song_clock_set_track(&clock, (nf_track_spec){.path = "a.wav", .rate = 2});
    assert_true(nf_song_clock_seek(&clock, clock.now_us, NULL));
    assert_near((double)nf_song_clock_time_at(&clock, r.wall_us), 1487000, 25);
    fake_device_run(&r, 0.4);
    assert_near((double)nf_song_clock_time_at(&clock, nf_us(NF_LAST(r.clicks))), 1977000, 50);
    nf_song_clock_free(&clock);
    fake_device_close(&r);
}

TEST(music_that_cannot_be_opened_leaves_the_clock_stopped)
{
    fake_device r = fake_device_open();
    nf_problems problems = {0};
    nf_song_clock clock = nf_song_clock_make(r.mixer);
    nf_song_clock_set_track(&clock, (nf_track_spec){.path = "gone.wav", .rate = 1});
    assert_false(nf_song_clock_start_music_at(&clock, NF_SECOND, &problems));
    assert_contains(keep(take_problems(&problems).items), "gone.wav: error");
    assert_false(clock.is_running);
    assert_int_equal(nf_song_clock_time_at(&clock, r.wall_us), 0);
    nf_song_clock_free(&clock);
    fake_device_close(&r);
}

TEST(the_draw_clock_never_steps_back_and_settles)
{
    nf_random random = {3};
    nf_draw_clock drawn = nf_draw_clock_start(0);
    int64_t wall_us = 0;
    int64_t target_us = 0;
    for (int i = 0; i < 100000; i++) {
        const int64_t before_us = drawn.us;
        const int64_t elapsed_us = nf_random_between(&random, 0, 8000);
        wall_us += elapsed_us;
        target_us += elapsed_us + (i % 500 == 0 ? nf_random_between(&random, -80000, 80000) : 0);
        nf_draw_clock_follow(&drawn, target_us, wall_us, 1);
        assert_true(drawn.us >= before_us);
        assert_true(i % 500 != 499 || llabs(drawn.us - target_us) < 20);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_paused_clock_stands_still_and_resumes_in_time_at_another_rate),
        sandboxed(music_that_cannot_be_opened_leaves_the_clock_stopped),
        cmocka_unit_test(the_draw_clock_never_steps_back_and_settles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
