// notefall-sdl. With no device its clock runs in real time; SDL's disk driver stands in for a
// device.
#include "notefall/notefall.h"
#include "notefall/sdl.h"
#include "support/desktop.h"
#include "support/sound.h"

#include "os/clock.h"
#include "os/file.h"

#include <SDL.h>

static notefall_song *open_song(void)
{
    write_clicks((click_track){"k.wav", WAV_16, 48000, 2, 0.02, 0.01, 1});
    write_json("c.json",
               "{'sounds': ['k.wav', 'gone.wav'], 'notes': [{'time': 3600, 'lane': 0}],"
               "'cues': [{'time': 3600, 'lane': 0, 'sound': 0}, {'time': 9, 'sound': 1}]}");
    return notefall_song_open("c.json", NULL);
}

static int64_t updated_draw_time(notefall_clock *clock)
{
    notefall_clock_update(clock);
    return notefall_clock_draw_time(clock);
}

TEST(it_seeks_plays_and_pauses_at_its_rate_and_offsets)
{
    notefall_song *song = open_song();
    notefall_clock *clock = notefall_clock_open(NULL, NULL, 0, NULL);
    assert_contains(notefall_clock_warnings(clock), "no sound device");
    assert_true(notefall_clock_load(clock, notefall_song_chart(song, 0), 2, 0, NULL));
    assert_contains(notefall_clock_warnings(clock), "\"gone.wav\" was not found");
    assert_true(notefall_clock_set_offsets(clock, 30000, 5000));
    assert_true(notefall_clock_seek(clock, 7000000, NULL));
    assert_false(notefall_clock_is_playing(clock));
    assert_int_equal(updated_draw_time(clock), 7010000);
    assert_int_equal(notefall_clock_judge_time(clock), 6920000);

    assert_true(notefall_clock_play(clock, NULL));
    await(updated_draw_time(clock) > 7100000);
    notefall_clock_pause(clock);
    const int64_t paused_us = updated_draw_time(clock);
    nf_sleep(20 * NF_MS);
    assert_int_equal(updated_draw_time(clock), paused_us);
    assert_true(notefall_clock_play(clock, NULL));
    assert_true(notefall_clock_seek(clock, -100000000, NULL));
    assert_true(notefall_clock_is_playing(clock) && updated_draw_time(clock) < 0);
    notefall_clock_close(clock);
    notefall_song_close(song);
}

TEST(misuse_and_missing_music_are_errors_that_change_nothing)
{
    notefall_error *error;
    assert_null(notefall_clock_open(NULL, NULL, 7, &error));
    assert_contains(notefall_error_message(error), "buffer");
    notefall_error_free(error);
    write_json("c.json", "{'audio': 'gone.ogg', 'notes': [{'time': 1, 'lane': 0}]}");
    notefall_song *song = notefall_song_open("c.json", NULL);
    notefall_clock *clock = notefall_clock_open(NULL, NULL, 0, NULL);
    assert_true(notefall_clock_seek(clock, 5, NULL));
    assert_false(notefall_clock_load(clock, notefall_song_chart(song, 0), 1, 0, &error));
    assert_contains(notefall_error_message(error), "\"gone.ogg\" was not found");
    notefall_error_free(error);
    assert_false(notefall_clock_load(clock, notefall_song_chart(song, 0), NAN, 0, NULL));
    assert_false(notefall_clock_load(clock, NULL, 1, 0, NULL));
    assert_false(notefall_clock_seek(clock, INT64_MAX, NULL));
    assert_false(notefall_clock_set_offsets(clock, 0, INT64_MIN));
    assert_false(notefall_clock_set_volume(clock, NAN));
    assert_false(notefall_clock_sound_note(clock, 0));
    assert_int_equal(updated_draw_time(clock), 5);
    notefall_clock_close(clock);
    notefall_song_close(song);
}

static bool has_nonzero_samples(const char *raw_path)
{
    nf_text raw = {0};
    bool sounded = false;
    assert_true(nf_file_read(raw_path, 1024, &raw, NULL));
    NF_EACH (const char, byte, raw) {
        sounded |= *byte != 0;
    }
    free(raw.items);
    return sounded;
}

TEST(a_keysound_reaches_the_device_and_unplugging_pauses)
{
    needs_posix(); // On Windows, SDL lets nobody read the file that it is writing.
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "out.raw", 1);
    notefall_song *song = open_song();
    notefall_clock *clock = notefall_clock_open(NULL, NULL, 0, NULL);
    assert_string_equal(notefall_clock_warnings(clock), "");
    assert_null(notefall_clock_open(NULL, NULL, 0, NULL));
    assert_true(notefall_clock_load(clock, notefall_song_chart(song, 0), 1, 0, NULL));
    assert_true(notefall_clock_play(clock, NULL));
    await(updated_draw_time(clock) > 50000);
    assert_false(has_nonzero_samples("out.raw"));
    assert_true(notefall_clock_sound_note(clock, 0));
    await(has_nonzero_samples("out.raw"));

    SDL_PushEvent(&(SDL_Event){.adevice = {SDL_AUDIODEVICEREMOVED, .which = 2}});
    notefall_clock_update(clock);
    assert_false(notefall_clock_is_playing(clock));
    notefall_clock_close(clock);
    notefall_song_close(song);
}

static int64_t song_time_now(notefall_clock *clock)
{
    return notefall_clock_event_time(clock, &(SDL_Event){.type = SDL_USEREVENT});
}

TEST(keys_pressed_during_a_long_frame_get_the_times_at_which_they_moved)
{
    enum { PRESSES = 2, ROUNDING_US = 1500 };
    SDL_Window *window;
    SDL_Renderer *renderer;
    start_desktop();
    setenv("SDL_VIDEODRIVER", "x11", 1);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    assert_int_equal(SDL_CreateWindowAndRenderer(1280, 720, 0, &window, &renderer), 0);
    notefall_clock *clock = notefall_clock_open(window, NULL, 0, NULL);
    assert_true(notefall_clock_play(clock, NULL));
    await(updated_draw_time(clock) > 0);
    SDL_PumpEvents();

    int64_t bounds_us[PRESSES + 1] = {song_time_now(clock)};
    for (int i = 1; i <= PRESSES; i++) {
        xdotool("key", "d");
        bounds_us[i] = song_time_now(clock);
    }
    nf_sleep(50 * NF_MS);
    for (int presses = 0; presses < PRESSES;) {
        SDL_Event event;
        assert_true(SDL_WaitEventTimeout(&event, 60000));
        if (event.type == SDL_KEYDOWN) {
            const int64_t at_us = notefall_clock_event_time(clock, &event);
            assert_in_range(at_us + ROUNDING_US, bounds_us[presses],
                            bounds_us[presses + 1] + 2 * ROUNDING_US);
            presses++;
        }
    }
    notefall_clock_close(clock);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(it_seeks_plays_and_pauses_at_its_rate_and_offsets),
        sandboxed(misuse_and_missing_music_are_errors_that_change_nothing),
        sandboxed(a_keysound_reaches_the_device_and_unplugging_pauses),
        sandboxed(keys_pressed_during_a_long_frame_get_the_times_at_which_they_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
