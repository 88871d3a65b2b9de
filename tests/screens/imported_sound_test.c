// Audio for other games' charts: MP3 start offsets, keysounds and loudness normalisation.
#include "support/sandbox.h"
#include "support/sound.h"

#include "audio/loudness.h"
#include "gameplay/session.h"
#include "os/file.h"
#include "screens/loading/play_request.h"

#define ONE_FRAME (1.0 / NF_MIX_RATE)

static double song_time_of_click(const fake_device *r, size_t index)
{
    assert_true(index < r->clicks.count);
    return nf_seconds(nf_mixer_song_time(r->mixer, nf_us(r->clicks.items[index])));
}

// How late the click at 2 s is heard, in frames of 44.1 kHz.
static double click_delay_frames(const char *path, nf_mp3_start mp3_start, double from)
{
    fake_device r = fake_device_open();
    fake_device_play(
        &r,
        (nf_track_spec){.path = path, .from_us = nf_us(from), .rate = 1, .mp3_start = mp3_start});
    fake_device_run(&r, 2.3 - from);
    double late = (song_time_of_click(&r, 0) - 2) * 44100;
    fake_device_close(&r);
    return late;
}

TEST(an_mp3_has_the_start_offset_of_the_charts_original_game)
{
    write_clicks((click_track){"a.ogg", VORBIS, 44100, 2, 3, 2, 9});
    write_clicks((click_track){"xing.mp3", MP3, 44100, 2, 3, 2, 9});
    const size_t size = (size_t)nf_file_stat("xing.mp3").size;
    char *bytes = (char *)contents("xing.mp3");
    assert_memory_equal(bytes + 36, "Xing", 4);
    const size_t header_frame = 417; // At the 128 kbit/s that LAME writes it in.
    assert_int_equal((unsigned char)bytes[header_frame], 0xFF);
    write_bytes("bare.mp3", bytes + header_frame, size - header_frame);
    nf_text tagged = {0};
    nf_text_add_bytes(&tagged, "ID3\3\0\0\0\0\0\4\0\0\0\0", 14);
    nf_text_add_bytes(&tagged, bytes, 36);
    nf_text_add(&tagged, "Info");
    nf_text_add_bytes(&tagged, bytes + 40, size - 40);
    write_bytes("info.mp3", keep(tagged.items), tagged.count);
    static const struct {
        const char *path;
        double gapless, stepmania;
    } cases[] = {{"info.mp3", 0, 1105 + 1152}, {"xing.mp3", 0, 1105}, {"bare.mp3", 1105, 1105}};
    static const double starts[] = {-1, 0.01, 1.5};
    for (size_t i = 0; i < NF_COUNT(cases) * NF_COUNT(starts); i++) {
        const size_t file = i / NF_COUNT(starts);
        assert_near(click_delay_frames(cases[file].path, NF_MP3_GAPLESS, starts[i % 3]),
                    cases[file].gapless, 1);
        assert_near(click_delay_frames(cases[file].path, NF_MP3_STEPMANIA, starts[i % 3]),
                    cases[file].stepmania, 1);
    }
    assert_near(click_delay_frames("a.ogg", NF_MP3_STEPMANIA, 0),
                click_delay_frames("a.ogg", NF_MP3_GAPLESS, 0), 0);
}

static nf_loaded_chart *load(const char *members, double rate, const char **said)
{
    write_json("c.json", keep(nf_string_printf("{%s}", members)));
    nf_problems problems = {0};
    nf_progress progress = {0};
    nf_play_request request = {.path = "c.json", .options = nf_play_options_default()};
    request.options.rate = rate;
    nf_loaded_chart *loaded = nf_load_chart(&request, &problems);
    assert_true(loaded && nf_load_sound(loaded, false, &progress, &problems));
    assert_int_equal(progress.done, progress.total);
    *said = keep(take_problems(&problems).items);
    return loaded;
}

TEST(a_thousand_cues_are_sample_accurate)
{
    enum { SOUNDS = 1000 };
    nf_text members = {0};
    nf_text_add(&members, "'notes': [], 'sounds': [");
    for (int i = 0; i < SOUNDS; i++) {
        const char *name = keep(nf_string_printf("%d.wav", i));
        write_clicks((click_track){name, WAV_16, i % 2 ? 44100 : 22050, 1 + i % 2, 0.03, 0.01, 9});
        nf_text_printf(&members, "'%d.OGG',", i);
    }
    nf_text_add(&members, "], 'cues': [");
    for (int i = 0; i < SOUNDS; i++) {
        nf_text_printf(&members, "{'time': %.6f, 'sound': %d},", i * 0.031237, i);
    }
    nf_text_add(&members, "]");
    keep(members.items);
    for (int faster = 0; faster < 2; faster++) {
        const double rate = faster ? 1.5 : 1;
        const char *said;
        nf_loaded_chart *loaded = load(members.items, rate, &said);
        fake_device r = fake_device_open();
        nf_track_spec plan = nf_loaded_track(loaded);
        plan.from_us = -NF_SECOND;
        fake_device_play(&r, plan);
        nf_loaded_free(loaded); // The music stream keeps its own reference to the samples.
        fake_device_run(&r, 33 / rate);
        assert_string_equal(said, "");
        assert_int_equal(r.clicks.count, SOUNDS);
        for (size_t i = 0; i < SOUNDS; i++) {
            assert_near(song_time_of_click(&r, i), (double)i * 0.031237 + 0.01, rate * ONE_FRAME);
        }
        fake_device_close(&r);
    }
}

TEST(keysounds_with_their_pitch_kept_start_on_time)
{
    write_clicks((click_track){"k.wav", WAV_16, 44100, 2, 0.5, 0.004, 9});
    write_json("c.json", "{'notes': [], 'sounds': ['k.wav'], 'cues': [{'time': 1, 'sound': 0}, "
                         "{'time': 20.3, 'sound': 0}]}");
    for (int faster = 0; faster < 2; faster++) {
        nf_problems problems = {0};
        nf_play_request request = {
            .path = "c.json", .options = nf_play_options_default(), .keeps_pitch = true};
        request.options.rate = faster ? 1.5 : 0.75;
        nf_loaded_chart *loaded = nf_load_chart(&request, &problems);
        assert_true(loaded && nf_load_sound(loaded, false, &(nf_progress){0}, &problems));
        fake_device r = fake_device_open();
        fake_device_play(&r, nf_loaded_track(loaded));
        fake_device_run(&r, 22 / request.options.rate);
        assert_int_equal(r.clicks.count, 2);
        assert_near(song_time_of_click(&r, 1), 20.304, 0.002 * request.options.rate);
        fake_device_close(&r);
        nf_loaded_free(loaded);
    }
}

// Checks the song times of a chart's clicks. Its one sound clicks at 0.1, 1.1 and 2.1 s.
static void assert_clicks(const char *members, double from, const char *want)
{
    const char *said;
    nf_loaded_chart *loaded = load(members, 1, &said);
    fake_device r = fake_device_open();
    nf_track_spec plan = nf_loaded_track(loaded);
    plan.from_us = nf_us(from);
    fake_device_play(&r, plan);
    fake_device_run(&r, 6);
    nf_text got = {0};
    nf_text_add(&got, "");
    for (size_t i = 0; i < r.clicks.count; i++) {
        nf_text_printf(&got, "%.3f ", song_time_of_click(&r, i));
    }
    assert_string_equal(keep(got.items), want);
    fake_device_close(&r);
    nf_loaded_free(loaded);
}

#define TWICE "'notes': [], 'cues': [{'time': 0, 'sound': 0}, {'time': 1.5, 'sound': 0}]"

TEST(sounds_overlap_cut_slice_and_resume)
{
    write_clicks((click_track){"k.wav", WAV_16, 48000, 2, 2.5, 0.1, 1});
    assert_clicks("'sounds': ['k'], " TWICE, 0, "0.100 1.100 1.600 2.100 2.600 3.600 ");
    assert_clicks("'sounds': ['k'], " TWICE, 2, "2.100 2.600 3.600 ");
    assert_clicks("'sounds': [{'file': 'k', 'cuts': true}], " TWICE, 0,
                  "0.100 1.100 1.600 2.600 3.600 ");
    assert_clicks("'sounds': [{'file': 'k', 'from': 0.9, 'length': 1}], " TWICE, 0, "0.200 1.700 ");
    // Autoplay skips a keysound that is on a mine or on no note.
    assert_clicks("'sounds': [{'file': 'k', 'length': 1}, 'gone.wav'], 'notes': [{'time': 1, "
                  "'lane': 0}, {'time': 2, 'lane': 0, 'type': 'mine'}],"
                  "'cues': [{'time': 1, 'lane': 0, 'sound': 0}, {'time': 2, 'lane': 0, 'sound': 0},"
                  "{'time': 3, 'lane': 1, 'sound': 0}, {'time': 4, 'sound': 1}]",
                  0, "1.100 ");
}

TEST(a_live_players_presses_trigger_the_keysounds)
{
    write_clicks((click_track){"k.wav", WAV_16, 48000, 2, 0.2, 0.1, 1});
    const char *said;
    nf_loaded_chart *loaded =
        load("'sounds': ['k', 'gone'], 'notes': [{'time': 1, 'lane': 0}, {'time': "
             "2, 'lane': 0}, {'time': 3, 'lane': 0}],"
             "'cues': [{'time': 1, 'lane': 0, 'sound': 0}, {'time': 3, 'lane': 0, "
             "'sound': 0}, {'time': 9, 'sound': 1}]",
             1, &said);
    assert_contains(said, "warning: the sound \"gone\" was not found");
    fake_device r = fake_device_open();
    nf_session session;
    const nf_player_spec player = {.chart = loaded->chart, .options = nf_play_options_default()};
    const nf_session_spec spec = {r.mixer, nf_loaded_track(loaded), .scroll_speed = 1,
                                  .players = &player, .player_count = 1};
    assert_true(nf_session_start(&session, &spec, &(nf_problems){0}));
    // A late hit; a note with no sound; a ghost tap. The last note is missed, so it is silent.
    static const double presses[] = {1.05, 2, 4};
    for (size_t i = 0; i < NF_COUNT(presses); i++) {
        while (nf_mixer_song_time(r.mixer, r.wall_us) < nf_us(presses[i])) {
            fake_device_run(&r, 0.01);
        }
        nf_session_key(&session, 0, 0, true, r.wall_us);
        nf_session_key(&session, 0, 0, false, r.wall_us);
    }
    fake_device_run(&r, 1);
    assert_int_equal(r.clicks.count, 2);
    const double delay = 0.0107; // A buffer, and the margin.
    assert_near(song_time_of_click(&r, 0), 1.15 + delay, ONE_FRAME);
    assert_near(song_time_of_click(&r, 1), 4.1 + delay, ONE_FRAME);
    nf_session_free(&session);
    fake_device_close(&r);
    nf_loaded_free(loaded);
}

static nf_loudness loudness_of_tone(double decibels)
{
    SNDFILE *file = sf_open("tone.wav", SFM_WRITE,
                            &(SF_INFO){.samplerate = 44100, .channels = 1, .format = WAV_16});
    for (int i = 0; i < 5 * 44100; i++) {
        sf_writef_double(file, &(double){pow(10, decibels / 20) * sin(2 * M_PI * 1000 * i / 44100)},
                         1);
    }
    sf_close(file);
    nf_loudness loudness;
    nf_track *track =
        nf_track_open(&(nf_track_spec){.path = "tone.wav", .rate = 1}, &(nf_problems){0});
    const atomic_bool never = false;
    assert_true(nf_loudness_measure(track, &never, &loudness));
    nf_track_close(track);
    return loudness;
}

TEST(loud_and_quiet_songs_are_normalised)
{
    // By the standard's definition, a 1 kHz tone in both channels is as many LUFS as dBFS.
    assert_near(20 * log10f(nf_loudness_gain(loudness_of_tone(-4))), -10, 0.2);
    assert_near(20 * log10f(nf_loudness_gain(loudness_of_tone(-20))), 6, 0.2);
    assert_near(nf_loudness_gain(loudness_of_tone(-200)), 1, 0);
    assert_near(nf_loudness_gain((nf_loudness){-30, 0.8}), 1.25, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(an_mp3_has_the_start_offset_of_the_charts_original_game),
        sandboxed(a_thousand_cues_are_sample_accurate),
        sandboxed(sounds_overlap_cut_slice_and_resume),
        sandboxed(a_live_players_presses_trigger_the_keysounds),
        sandboxed(loud_and_quiet_songs_are_normalised),
        sandboxed(keysounds_with_their_pitch_kept_start_on_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
