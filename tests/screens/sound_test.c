// Music during play: the loudness cache, and recovery from a stalled disk or a lost audio device.
#include "support/game.h"
#include "support/sound.h"

#include "screens/config/config.h"
#include "screens/config/config_screen.h"
#include "screens/play/play_state.h"
#include "screens/select/select_screen.h"

#include <SDL.h>
#include <stdatomic.h>

#include <sys/stat.h>

static atomic_bool *disk_hangs(void)
{
    static atomic_bool hangs;
    return &hangs;
}

// Wraps the decoder's reads (--wrap), so that a test can block them.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
sf_count_t __real_sf_readf_float(SNDFILE *file, float *out, sf_count_t frames);
sf_count_t __wrap_sf_readf_float(SNDFILE *file, float *out, sf_count_t frames);
sf_count_t __wrap_sf_readf_float(SNDFILE *file, float *out, sf_count_t frames)
{
    while (*disk_hangs()) {
        nf_sleep_until(nf_wall_us() + NF_MS);
    }
    return __real_sf_readf_float(file, out, frames);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static nf_app *play(nf_app *app)
{
    *disk_hangs() = false; // A failed test may have left it set.
    write_json("c.json", "{'audio': 'a.wav', 'notes': [{'time': 3600, 'lane': 0}]}");
    return start_play(app,
                      (nf_play_request){.path = "c.json", .options = nf_play_options_default()});
}

static nf_app *play_until_music_starts(void)
{
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 300, 1, 1});
    nf_app *app = play(open_game_in_real_time());
    run_until(app, nf_mixer_song_time(app->sound.mixer, nf_app_now(app)) > 0);
    return app;
}

// Play must resume with the music rewound, and judging must wait until it reaches the pause point.
static void assert_rewinds_and_resumes(nf_app *app, const char *toast)
{
    const nf_session *session = &((nf_play_state *)screen_state(app))->session;
    run_until(app, session->paused_at_us > 0 && !nf_session_is_paused(session));
    assert_true(session->clock.now_us < session->paused_at_us);
    assert_contains(app->toasts.items[0].text, toast);
    run_until(app, !session->judging_waits);
    assert_true(nf_app_close(app));
}

TEST(a_stalled_disk_does_not_block_the_mixer_and_play_rewinds)
{
    nf_app *app = play_until_music_starts();
    *disk_hangs() = true;
    await(nf_music_stream_starved(nf_mixer_stream(app->sound.mixer)));
    *disk_hangs() = false;
    assert_rewinds_and_resumes(app, "could not be read in time");
}

TEST(unplugging_the_device_pauses_until_another_is_open)
{
    setenv("SDL_AUDIODRIVER", "disk", 1); // The dummy driver counts as no device.
    setenv("SDL_DISKAUDIOFILE", "/dev/null", 1);
    nf_app *app = play_until_music_starts();
    SDL_PushEvent(&(SDL_Event){.adevice = {SDL_AUDIODEVICEREMOVED, .which = 0}}); // Not in use.
    nf_app_frame(app);
    assert_false(nf_audio_device_is_lost(app->sound.device));
    SDL_PushEvent(&(SDL_Event){.adevice = {SDL_AUDIODEVICEREMOVED, .which = 2}});
    assert_rewinds_and_resumes(app, "sound device stopped");
}

static void write_tone(const char *path, float level)
{
    SNDFILE *file = sf_open(path, SFM_WRITE, &(SF_INFO){0, 8000, 1, WAV_16, 0, 0});
    for (int i = 0; i < 8000; i++) {
        sf_write_float(file, &(float){level * sinf((float)M_PI * (float)i / 4)}, 1);
    }
    sf_close(file);
}

static float measured_gain(void)
{
    nf_loudness_cache *idle = nf_loudness_cache_open("home");
    const float guess = nf_loudness_cache_gain(idle);
    nf_loudness_cache_close(idle);
    nf_app *app = play(open_game());
    run_until(app, nf_loudness_cache_gain(app->sound.loudness) != guess);
    const float gain = nf_loudness_cache_gain(app->sound.loudness);
    assert_true(nf_app_close(app));
    return gain;
}

// The sanitizers are the judge of this one: the second song waits for the first one's job.
TEST(a_song_may_be_freed_while_its_loudness_waits_to_be_measured)
{
    write_tone("a.wav", 0.8F);
    write_json("c.json", "{'audio': 'a.wav', 'notes': [{'time': 1, 'lane': 0}]}");
    nf_loudness_cache *cache = nf_loudness_cache_open("home");
    const float guess = nf_loudness_cache_gain(cache);
    for (int i = 0; i < 20; i++) {
        nf_loaded_chart *song =
            nf_load_chart(&(nf_play_request){"c.json", .options = nf_play_options_default()}, NULL);
        assert_true(nf_load_sound(song, true, &(nf_progress){0}, NULL));
        nf_loudness_cache_select(cache, song, true);
        nf_loaded_free(song);
    }
    await((nf_loudness_cache_update(cache), nf_loudness_cache_gain(cache) != guess));
    nf_loudness_cache_close(cache);
}

TEST(loudness_is_measured_once_and_again_only_when_the_file_changes)
{
    write_tone("a.wav", 0.8F);
    write_tone("quieter.wav", 0.2F);
    const float gain = measured_gain();
    assert_int_equal(run("touch", "-r", "a.wav", "quieter.wav").status, 0);
    assert_int_equal(rename("quieter.wav", "a.wav"), 0); // Same size and mtime: a cache hit.
    assert_near(measured_gain(), gain, 0);
    assert_int_equal(run("touch", "-t", "200101010000", "a.wav").status, 0);
    assert_near(measured_gain(), 4 * gain, 0.01);
}

// The disk driver waits for a reader of its pipe, as SDL waits for a frozen sound server.
TEST(a_sound_system_that_does_not_answer_holds_up_no_frame_and_is_used_once_it_does)
{
    assert_int_equal(mkfifo("device", 0600), 0);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "device", 1);
    nf_app *app = open_game_in_real_time();
    nf_app_begin(app, nf_select_screen(app, NULL, 0));
    run_until(app, strstr(app->toasts.items[0].text, "does not answer"));
    start("sh", "-c", "exec cat device > /dev/null");
    run_until(app, *nf_audio_device_name(app->sound.device));
    assert_true(nf_app_close(app));
}

TEST(low_latency_is_offered_only_where_it_exists)
{
    nf_app *app = open_game();
    nf_chart chart = steady_chart(1);
    nf_app_begin(app, nf_config_screen(app, &chart));
    const nf_config *config = screen_state(app);
    const bool is_offered = nf_low_latency_output_exists();
    choose_setting(app, "Buffer");
    type_keys(app, "Down");
    assert_int_equal(config->selected, is_offered ? NF_SET_LOW_LATENCY : NF_SET_UI_SCALE);
    assert_int_equal(strstr(words_on_screen(app), "Low latency") != NULL, is_offered);
    type_keys(app, "Up");
    assert_int_equal(config->selected, NF_SET_AUDIO_BUFFER);
    assert_true(nf_app_close(app));
    nf_chart_free(&chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_stalled_disk_does_not_block_the_mixer_and_play_rewinds),
        sandboxed(unplugging_the_device_pauses_until_another_is_open),
        sandboxed(loudness_is_measured_once_and_again_only_when_the_file_changes),
        sandboxed(a_sound_system_that_does_not_answer_holds_up_no_frame_and_is_used_once_it_does),
        sandboxed(low_latency_is_offered_only_where_it_exists),
        sandboxed(a_song_may_be_freed_while_its_loudness_waits_to_be_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
