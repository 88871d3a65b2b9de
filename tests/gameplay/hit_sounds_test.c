// An osu! map's hit sounds, from its file to the mixer's output.
#include "support/sandbox.h"
#include "support/sound.h"

#include "audio/default_hit_sounds.h"
#include "chart/modifiers.h"
#include "formats/osu/read.h"
#include "gameplay/session.h"
#include "gameplay/song_audio.h"
#include "os/file.h"
#include "support/timed_charts.h"

#define MAP "osu file format v14\n[General]\nMode: 3\n[Difficulty]\nCircleSize:4\n[HitObjects]\n"

typedef struct fixture {
    fake_device fake_device;
    nf_chart chart;
    nf_song_audio audio;
    nf_session session;
} fixture;

static fixture *start_in_skin(const char *map, nf_play_options options, nf_input_source source,
                              const char *skin)
{
    fixture *f = NF_NEW(fixture);
    f->fake_device = fake_device_open();
    f->chart = read_cleanly(nf_osu_read, (nf_import){0}, map);
    nf_chart_modify(&f->chart, options.modifiers, 0);
    nf_problems problems = {0};
    const nf_song_audio_spec spec = {.chart = &f->chart,
                                     .chart_path = "a.osu",
                                     .rate = options.rate,
                                     .with_hit_sounds = !(options.modifiers & NF_HIT_SOUNDS),
                                     .with_tick = options.modifiers & NF_HIT_SOUNDS,
                                     .skin = skin};
    assert_true(nf_song_audio_load(&spec, &(nf_progress){0}, &f->audio, &problems));
    assert_int_equal(problems.list.count, 0);
    assert_null(f->audio.bank); // Or the song would count as keysounded.
    const nf_session_spec session = {
        f->fake_device.mixer, .track = nf_song_audio_track(&f->audio, &spec), .scroll_speed = 1,
        .players = &(nf_player_spec){&f->chart, options, source, NULL}, .player_count = 1};
    assert_true(nf_session_start(&f->session, &session, &problems));
    return f;
}

static fixture *start_map(const char *map, nf_play_options options, nf_input_source source)
{
    return start_in_skin(map, options, source, NULL);
}

static void finish(fixture *f)
{
    nf_session_free(&f->session);
    nf_song_audio_free(&f->audio);
    nf_chart_free(&f->chart);
    fake_device_close(&f->fake_device);
    free(f);
}

// Returns the loudest sample on the way.
static double peak_until(fixture *f, double seconds)
{
    double peak = 0;
    while (f->session.clock.now_us < nf_us(seconds)) {
        fake_device_run(&f->fake_device, 0.01);
        nf_session_update(&f->session, f->fake_device.wall_us);
        for (int i = 0; i < BUFFER_FRAMES; i++) {
            peak = fmax(peak, fabsf(f->fake_device.last[i].left));
        }
    }
    return peak;
}

static double peak_of_default(nf_sample_set set, nf_hit_kind kind)
{
    size_t count;
    nf_frame *frames = nf_default_hit_sound(set, kind, &count);
    double peak = 0;
    for (size_t i = 0; i < count; i++) {
        peak = fmax(peak, fabsf(frames[i].left));
    }
    assert_true(fabsf(frames[count - 1].left) < 0.001);
    free(frames);
    return peak;
}

TEST(defaults_are_audible_and_leave_room_for_the_music)
{
    for (int i = 0; i < NF_SAMPLE_SETS * NF_HIT_KINDS; i++) {
        assert_near(peak_of_default(i / NF_HIT_KINDS, i % NF_HIT_KINDS), 0.25, 0.17);
    }
}

TEST(a_maps_file_plays_on_time_at_any_rate)
{
    write_clicks((click_track){"Soft-HitClap2.flac", FLAC_16, 44100, 1, 0.2, 0.1, 1});
    static const double rates[] = {1, 1.5};
    for (size_t i = 0; i < NF_COUNT(rates); i++) {
        nf_play_options options = nf_play_options_default();
        options.rate = rates[i];
        fixture *f = start_map(MAP "0,0,1000,1,8,1:2:2:0:\n", options, NF_INPUT_AUTOPLAY);
        peak_until(f, 2);
        assert_int_equal(f->fake_device.clicks.count, 1);
        const int64_t heard_us =
            nf_song_clock_time_at(&f->session.clock, nf_us(f->fake_device.clicks.items[0]));
        assert_near(nf_seconds(heard_us), 1 + 0.1 * rates[i], 0.0005);
        finish(f);
    }
}

TEST(a_default_stands_in_for_a_missing_file_but_not_for_an_empty_one)
{
    assert_true(nf_file_write("drum-hitnormal.wav", "", 0, NULL));
    fixture *f = start_map(MAP "0,0,1000,1,0,3:0:1:0:\n0,0,2000,1,0,3:0:2:50:\n"
                               "0,0,3000,1,0,3:0:0:0:\n128,0,3000,1,0,3:0:0:0:\n0,0,4000,1,0\n",
                           nf_play_options_default(), NF_INPUT_AUTOPLAY);
    const double drum = peak_of_default(NF_SAMPLES_DRUM, NF_HIT_NORMAL);
    assert_near(peak_until(f, 1.9), 0, 0);
    assert_near(peak_until(f, 2.9), drum / 2, 0.001);
    assert_near(peak_until(f, 3.9), drum, 0.001); // Once for the chord.
    nf_mixer_set_tick_gain(f->fake_device.mixer, 0);
    assert_near(peak_until(f, 4.5), 0, 0);
    finish(f);
}

TEST(a_live_player_hears_only_the_notes_that_they_press)
{
    nf_play_options options = nf_play_options_default();
    options.modifiers = NF_MIRROR;
    fixture *f =
        start_map(MAP "0,0,1000,1,0\n0,0,2000,128,2,3000:0:0:0:0:\n", options, NF_INPUT_LIVE);
    nf_mixer_set_tick_gain(f->fake_device.mixer, 0.5F);
    assert_near(peak_until(f, 2), 0, 0);
    nf_session_key(&f->session, 0, 3, true, f->fake_device.wall_us);
    assert_near(peak_until(f, 3), peak_of_default(NF_SAMPLES_NORMAL, NF_HIT_WHISTLE) / 2, 0.001);
    nf_session_key(&f->session, 0, 3, false, f->fake_device.wall_us);
    assert_near(peak_until(f, 3.5), 0, 0);
    finish(f);
}

static double first_click_seconds(fixture *f)
{
    assert_int_equal(f->fake_device.clicks.count, 1);
    return nf_seconds(
        nf_song_clock_time_at(&f->session.clock, nf_us(f->fake_device.clicks.items[0])));
}

TEST(a_skins_file_comes_after_the_maps_and_before_the_default)
{
    assert_true(nf_folder_create("home/skins/s", NULL));
    write_clicks((click_track){"home/skins/s/Soft-HitClap.flac", FLAC_16, 44100, 1, 0.3, 0.2, 1});
    write_clicks((click_track){"soft-hitclap2.flac", FLAC_16, 44100, 1, 0.2, 0.1, 1});
    assert_true(nf_file_write("home/skins/s/drum-hitnormal.wav", "", 0, NULL));
    for (int index = 0; index <= 3; index++) {
        const char *map =
            keep(nf_string_printf(MAP "0,0,1000,1,8,1:2:%d:0:\n0,0,2500,1,0,3:0:0:0:\n", index));
        fixture *f = start_in_skin(map, nf_play_options_default(), NF_INPUT_AUTOPLAY, "s");
        peak_until(f, 2);
        assert_near(first_click_seconds(f), index == 2 ? 1.1 : 1.2, 0.0005);
        assert_near(peak_until(f, 3), 0, 0);
        finish(f);
    }
}

TEST(a_skins_normal_sound_takes_the_place_of_the_tick)
{
    assert_true(nf_folder_create("home/skins/s", NULL));
    write_clicks(
        (click_track){"home/skins/s/normal-hitnormal.flac", FLAC_16, 44100, 1, 0.3, 0.2, 1});
    nf_play_options options = nf_play_options_default();
    options.modifiers = NF_HIT_SOUNDS;
    fixture *f = start_in_skin(MAP "0,0,1000,1,0\n", options, NF_INPUT_LIVE, "s");
    peak_until(f, 1);
    nf_session_key(&f->session, 0, 0, true, f->fake_device.wall_us);
    assert_near(peak_until(f, 1.15), 0, 0);
    peak_until(f, 1.5);
    assert_near(first_click_seconds(f), 1.2, 0.03);
    finish(f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_audible_and_leave_room_for_the_music),
        sandboxed(a_maps_file_plays_on_time_at_any_rate),
        sandboxed(a_default_stands_in_for_a_missing_file_but_not_for_an_empty_one),
        sandboxed(a_skins_file_comes_after_the_maps_and_before_the_default),
        sandboxed(a_skins_normal_sound_takes_the_place_of_the_tick),
        sandboxed(a_live_player_hears_only_the_notes_that_they_press),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
