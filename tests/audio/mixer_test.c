#include "support/allocations.h"
#include "support/sandbox.h"
#include "support/sound.h"

#include "os/file.h"

#include <ogg/ogg.h>

#define HALF_A_FRAME (0.5 / NF_MIX_RATE)

// The song time that the clock gave to the moment at which a click was played.
static double clock_at_click(const fake_device *r, size_t index)
{
    assert_true(index < r->clicks.count);
    return nf_seconds(nf_mixer_song_time(r->mixer, nf_us(r->clicks.items[index])));
}

static void assert_in_time_to_the_end(click_track track)
{
    track.first = 1;
    track.every = (track.seconds - 1.5) / 10;
    write_clicks(track);
    fake_device r = fake_device_open();
    fake_device_play(&r, (nf_track_spec){.path = track.path, .from_us = -NF_SECOND, .rate = 1});
    fake_device_run(&r, track.seconds + 2);
    assert_int_equal(r.clicks.count, 11);
    for (size_t i = 0; i < r.clicks.count; i++) {
        assert_near(clock_at_click(&r, i), track.first + (double)i * track.every, HALF_A_FRAME);
    }
    assert_true(nf_music_stream_is_over(nf_mixer_stream(r.mixer)));
    assert_false(nf_music_stream_starved(nf_mixer_stream(r.mixer)));
    fake_device_close(&r);
}

// The resampler and the clock could drift by a fraction of a frame a minute, so they need a long
// song.
TEST(five_minutes_end_on_the_right_sample)
{
    assert_in_time_to_the_end((click_track){"a.wav", WAV_16, 44100, 2, .seconds = 300});
}

// A decoder can only gain or lose whole frames, and one is enough to fail.
TEST(every_format_ends_on_the_right_sample)
{
    // The names say nothing: formats are known by content. Opus has no 44.1 kHz.
    assert_in_time_to_the_end((click_track){"1", FLAC_16, 44100, 2, .seconds = 20});
    assert_in_time_to_the_end((click_track){"2", VORBIS, 44100, 2, .seconds = 20});
    assert_in_time_to_the_end((click_track){"3", MP3, 44100, 2, .seconds = 20});
    assert_in_time_to_the_end((click_track){"4", OPUS, 48000, 2, .seconds = 20});
}

TEST(any_sample_rate_and_channel_count_keeps_time)
{
    assert_in_time_to_the_end((click_track){"a.wav", WAV_16, 11025, 1, .seconds = 10});
    assert_in_time_to_the_end((click_track){"a.wav", WAV_16, 48000, 6, .seconds = 10});
    assert_in_time_to_the_end((click_track){"a.flac", FLAC_16, 192000, 2, .seconds = 10});
    assert_in_time_to_the_end((click_track){"a.mp3", MP3, 22050, 1, .seconds = 10});
}

TEST(a_seek_at_any_rate_lands_on_the_sample)
{
    static const int formats[] = {WAV_16, FLAC_16, VORBIS, MP3, OPUS};
    nf_random random = {1};
    for (size_t i = 0; i < NF_COUNT(formats); i++) {
        write_clicks(
            (click_track){"song", formats[i], formats[i] == OPUS ? 48000 : 44100, 2, 30, 1, 1});
        fake_device r = fake_device_open();
        for (int seek = 0; seek < 20; seek++) {
            int64_t next_click = nf_random_between(&random, 1, 29);
            int64_t from_us = next_click * NF_SECOND - nf_random_between(&random, 20000, 400000);
            double rate = (double)nf_random_between(&random, 10, 40) / 20;
            r.clicks.count = 0;
            fake_device_play(&r, (nf_track_spec){.path = "song", .from_us = from_us, .rate = rate});
            fake_device_run(&r, 0.5 / rate);
            // Vorbis reshapes a click, and so moves its centre; a wrong seek is milliseconds out.
            assert_near(clock_at_click(&r, 0), (double)next_click,
                        formats[i] == VORBIS ? 0.0002 : fmax(rate, 1) / NF_MIX_RATE);
        }
        fake_device_close(&r);
    }
}

// Makes every other page claim to be 448 frames further on than it is, as FFmpeg's can.
static void falsify_positions(const char *path)
{
    size_t size = (size_t)nf_file_stat(path).size;
    unsigned char *bytes = (unsigned char *)contents(path);
    for (size_t at = 0, number = 0; at < size; number++) {
        ogg_page page = {bytes + at, 27 + bytes[at + 26], bytes + at + 27 + bytes[at + 26], 0};
        for (long i = 27; i < page.header_len; i++) {
            page.body_len += page.header[i];
        }
        int64_t claimed = ogg_page_granulepos(&page) +
                          (number > 3 && number % 2 && !ogg_page_eos(&page) ? 448 : 0);
        for (int i = 0; i < 8; i++) {
            page.header[6 + i] = (unsigned char)(claimed >> 8 * i);
        }
        ogg_page_checksum_set(&page);
        at += (size_t)(page.header_len + page.body_len);
    }
    write_bytes(path, bytes, size);
}

TEST(a_seek_is_exact_in_an_ogg_with_wrong_page_positions)
{
    for (int opus = 0; opus < 2; opus++) {
        write_clicks((click_track){"song", opus ? OPUS : VORBIS, 48000, 2, 16, 1, 0.25});
        falsify_positions("song");
        fake_device r = fake_device_open();
        for (int second = 2; second < 15; second++) {
            r.clicks.count = 0;
            fake_device_play(&r, (nf_track_spec){.path = "song",
                                                 .from_us = second * NF_SECOND - 100 * NF_MS,
                                                 .rate = 1});
            fake_device_run(&r, 0.2);
            assert_near(clock_at_click(&r, 0), second, 0.0001);
        }
        fake_device_close(&r);
    }
}

static int ascending(const void *a, const void *b)
{
    return NF_COMPARE(*(const double *)a, *(const double *)b);
}

TEST(with_the_pitch_kept_clicks_are_on_time_in_the_median)
{
    static const double rates[] = {0.5, 0.75, 0.95, 1.05, 1.5, 2};
    const double every = 0.2571;
    write_clicks((click_track){"a.wav", WAV_16, 44100, 2, 60, 1, every});
    for (size_t i = 0; i < NF_COUNT(rates); i++) {
        fake_device r = fake_device_open();
        fake_device_play(&r,
                         (nf_track_spec){.path = "a.wav", .rate = rates[i], .keeps_pitch = true});
        fake_device_run(&r, 60 / rates[i]);
        assert_true(r.clicks.count > 80); // Speeding up drops some.
        for (size_t click = 0; click < r.clicks.count; click++) {
            r.clicks.items[click] = remainder(clock_at_click(&r, click) - 1, every) / rates[i];
        }
        NF_SORT(r.clicks, ascending);
        assert_near(r.clicks.items[r.clicks.count / 2], 0, 0.002);
        fake_device_close(&r);
    }
}

TEST(the_clock_waits_for_the_start_and_for_a_frozen_device)
{
    write_clicks((click_track){"a.wav", WAV_16, 48000, 2, 5, 1, 1});
    fake_device r = fake_device_open();
    fake_device_run(&r, 1);
    fake_device_play(&r, (nf_track_spec){.path = "a.wav", .from_us = 2 * NF_SECOND, .rate = 1});
    assert_int_equal(nf_mixer_song_time(r.mixer, r.wall_us + NF_SECOND), 2 * NF_SECOND);
    fake_device_run(&r, 1);
    assert_int_equal(nf_mixer_song_time(r.mixer, r.wall_us), 3 * NF_SECOND);
    assert_int_equal(nf_mixer_song_time(r.mixer, r.wall_us + 60 * NF_SECOND), 3100 * NF_MS);
    fake_device_close(&r);
}

TEST(stopping_and_muting_leave_silence)
{
    write_clicks((click_track){"a.wav", WAV_16, 48000, 2, 9, 0.5, 1});
    fake_device r = fake_device_open();
    fake_device_play(&r, (nf_track_spec){.path = "a.wav", .from_us = 0, .rate = 1});
    fake_device_run(&r, 1);
    nf_mixer_set_gain(r.mixer, 0);
    fake_device_run(&r, 1);
    nf_mixer_set_gain(r.mixer, 1);
    fake_device_run(&r, 1);
    nf_mixer_stop(r.mixer, 5 * NF_MS);
    fake_device_run(&r, 3);
    assert_int_equal(r.clicks.count, 2);
    fake_device_close(&r);
}

TEST(many_streams_can_be_started_while_the_device_is_stalled)
{
    write_clicks((click_track){"a.wav", WAV_16, 48000, 2, 30, 0.5, 1});
    fake_device r = fake_device_open();
    for (int i = 0; i <= 20; i++) {
        fake_device_play(&r, (nf_track_spec){.path = "a.wav", .from_us = i * NF_SECOND, .rate = 1});
    }
    fake_device_run(&r, 1);
    assert_int_equal(r.clicks.count, 1);
    assert_near(clock_at_click(&r, 0), 20.5, HALF_A_FRAME);
    fake_device_close(&r);
}

TEST(rendering_does_not_allocate)
{
    write_clicks((click_track){"a.ogg", VORBIS, 44100, 2, 5, 0.5, 1});
    fake_device r = fake_device_open();
    size_t at_first = allocations_so_far();
    fake_device_play(&r, (nf_track_spec){.path = "a.ogg", .from_us = 0, .rate = 1});
    size_t before = allocations_so_far();
    assert_true(before > at_first); // The counter works.
    for (int i = 0; i < 1000; i++) {
        nf_mixer_wait_for(r.mixer, BUFFER_FRAMES);
        nf_mixer_render(r.mixer, r.last, BUFFER_FRAMES, 10 * NF_MS * i);
    }
    assert_int_equal(allocations_so_far(), before);
    fake_device_close(&r);
}

TEST(bad_audio_is_refused_and_cut_audio_plays_what_it_has)
{
    write_bytes("empty.ogg", "", 0);
    write_json("text.mp3", "This is no sound at all, though it is named like one.");
    write_json("header.wav", "RIFF....WAVEfmt ");
    static const char *const bad[] = {"missing.ogg", ".", "empty.ogg", "text.mp3", "header.wav"};
    for (size_t i = 0; i < NF_COUNT(bad); i++) {
        nf_problems problems = {0};
        assert_null(nf_music_stream_create(
            &(nf_track_spec){.path = bad[i], .from_us = 0, .rate = 1}, &problems));
        assert_contains(keep(take_problems(&problems).items), bad[i]);
    }
    write_clicks((click_track){"a.flac", FLAC_16, 44100, 2, 20, 0.5, 1});
    write_bytes("cut.flac", contents("a.flac"), (size_t)nf_file_stat("a.flac").size / 2);
    fake_device r = fake_device_open();
    fake_device_play(&r, (nf_track_spec){.path = "cut.flac", .from_us = 0, .rate = 1});
    fake_device_run(&r, 20);
    assert_in_range(r.clicks.count, 8, 11);
    assert_int_equal(nf_mixer_song_time(r.mixer, r.wall_us), 20 * NF_SECOND);
    fake_device_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(five_minutes_end_on_the_right_sample),
        sandboxed(every_format_ends_on_the_right_sample),
        sandboxed(any_sample_rate_and_channel_count_keeps_time),
        sandboxed(a_seek_at_any_rate_lands_on_the_sample),
        sandboxed(a_seek_is_exact_in_an_ogg_with_wrong_page_positions),
        sandboxed(with_the_pitch_kept_clicks_are_on_time_in_the_median),
        sandboxed(the_clock_waits_for_the_start_and_for_a_frozen_device),
        sandboxed(stopping_and_muting_leave_silence),
        sandboxed(many_streams_can_be_started_while_the_device_is_stalled),
        sandboxed(rendering_does_not_allocate),
        sandboxed(bad_audio_is_refused_and_cut_audio_plays_what_it_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
