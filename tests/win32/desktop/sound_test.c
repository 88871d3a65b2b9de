// usage: test-desktop-sound RATE, where RATE is that of the default sound device.
// Wine has no small periods, so the low-latency output runs here at the usual one.
#include "support/game.h"

#include "platform/audio/low_latency_output.h"
#include "screens/config/config_screen.h"
#include "screens/play/play_state.h"

#include <stdatomic.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void __real_nf_low_latency_output_open(nf_output *output, const nf_output_request *request);
void __wrap_nf_low_latency_output_open(nf_output *output, const nf_output_request *request);

void __wrap_nf_low_latency_output_open(nf_output *output, const nf_output_request *request)
{
    nf_output_request changed = *request;
    changed.accepts_usual_period = !getenv("NO_USUAL_PERIOD");
    __real_nf_low_latency_output_open(output, &changed);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

enum { CALLS = 400, PERIOD_FRAMES = 480 };

typedef struct calls {
    atomic_int count;
    size_t frames[CALLS];
    int64_t wall_us[CALLS], ahead_us[CALLS];
} calls;

static void record(void *context, nf_frame *out, size_t count, int64_t ahead_us)
{
    (void)out;
    calls *seen = context;
    if (seen->count < CALLS) {
        seen->frames[seen->count] = count;
        seen->wall_us[seen->count] = nf_wall_us();
        seen->ahead_us[seen->count] = ahead_us;
        seen->count++;
    }
}

static void use_wasapi(void)
{
    setenv("SDL_AUDIODRIVER", "wasapi", 1);
    SDL_SetHintWithPriority("SDL_AUDIODRIVER", "wasapi", SDL_HINT_OVERRIDE);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

// How evenly frames are said to be heard depends on the machine, so that is only printed.
static void assert_whole_periods(const calls *seen)
{
    int64_t gaps_us[CALLS - 1];
    for (int i = 0; i < CALLS - 1; i++) {
        assert_int_equal(seen->frames[i], PERIOD_FRAMES);
        gaps_us[i] =
            seen->wall_us[i + 1] + seen->ahead_us[i + 1] - seen->wall_us[i] - seen->ahead_us[i];
    }
    qsort(gaps_us, NF_COUNT(gaps_us), sizeof *gaps_us, compare_times);
    print_message("us between periods: 5%% %d, median %d, 95%% %d. The last was %d us ahead\n",
                  (int)gaps_us[CALLS / 20], (int)gaps_us[CALLS / 2],
                  (int)gaps_us[CALLS - CALLS / 20], (int)seen->ahead_us[CALLS - 1]);
}

// SDL converting the rate itself would show here as another size, or as the 512 that was asked for.
TEST(the_usual_output_takes_the_period_of_the_device_at_48_khz)
{
    use_wasapi();
    calls seen = {0};
    nf_output output = {record, .context = &seen};
    nf_sdl_output_open(&output, &(nf_output_request){.buffer_frames = 512});
    assert_string_equal(output.error, "");
    await(seen.count == CALLS);
    nf_sdl_output_close(&output);
    assert_whole_periods(&seen);
}

TEST(the_low_latency_output_says_when_frames_are_heard)
{
    use_wasapi();
    calls seen = {0};
    nf_output output = {record, .context = &seen};
    nf_low_latency_output_open(&output, &(nf_output_request){.name = "Unplugged"});
    assert_string_equal(output.refusal, "");
    assert_true(output.is_open && output.is_fallback);
    await(seen.count == CALLS);
    nf_low_latency_output_close(&output);
    nf_sdl_output_close(&output);
    assert_whole_periods(&seen);
    int a_period_ahead = 0;
    for (int i = 0; i < CALLS; i++) {
        a_period_ahead += seen.ahead_us[i] >= 10 * NF_MS && seen.ahead_us[i] < 500 * NF_MS;
    }
    assert_true(a_period_ahead > CALLS / 4);
}

TEST(the_low_latency_output_knows_devices_by_sdls_names)
{
    use_wasapi();
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_AUDIO), 0);
    nf_output_request request =
        nf_output_request_for(SDL_GetAudioDeviceName(SDL_GetNumAudioDevices(0) - 1, 0), 512);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    calls seen = {0};
    nf_output output = {record, .context = &seen};
    nf_low_latency_output_open(&output, &request);
    assert_true(output.is_open && !output.is_fallback);
    assert_contains(output.name, request.name);
    nf_low_latency_output_close(&output);
    nf_sdl_output_close(&output);
}

static void assert_falls_back(const char *cause)
{
    use_wasapi();
    nf_problems problems = {0};
    nf_mixer *mixer = nf_mixer_create();
    nf_audio_device *device =
        nf_audio_device_open(mixer, (nf_output_request){.buffer_frames = 512, .low_latency = true},
                             60 * NF_SECOND, &problems);
    assert_contains(keep(take_problems(&problems).items), cause);
    assert_false(nf_audio_device_is_low_latency(device));
    assert_null(strstr(nf_audio_device_name(device), "low latency"));
    assert_string_not_equal(nf_audio_device_name(device), "");
    await(nf_mixer_buffer_frames(mixer) == PERIOD_FRAMES);
    if (nf_audio_device_close(device)) {
        nf_mixer_destroy(mixer);
    }
}

TEST(a_driver_that_refuses_gets_the_usual_output)
{
    setenv("NO_USUAL_PERIOD", "1", 1);
    assert_falls_back("the driver refuses a small period");
    unsetenv("NO_USUAL_PERIOD");
}

TEST(a_device_at_another_rate_gets_the_usual_output)
{
    assert_falls_back("set to 44100 Hz");
}

static bool plays_at_low_latency(const nf_app *app)
{
    return nf_audio_device_is_low_latency(app->sound.device) &&
           !nf_audio_device_is_lost(app->sound.device);
}

TEST(it_has_its_own_offset_and_is_reopened_and_dropouts_offer_to_turn_it_off)
{
    use_wasapi();
    write_json("home/settings.json", "{'audio_offset_ms': 40}");
    nf_app *app = open_game_in_real_time();
    const double *values = app->settings.current.values;
    nf_chart chart = steady_chart(1);
    nf_app_begin(app, nf_config_screen(app, &chart));
    run_until(app, *nf_audio_device_name(app->sound.device));
    choose_setting(app, "Low latency");
    type_keys(app, "Return");
    run_until(app, plays_at_low_latency(app));
    assert_contains(words_on_screen(app), "In use, at 480");
    assert_near(values[NF_SET_AUDIO_OFFSET], 0, 0);

    nf_audio_device_on_removed(app->sound.device);
    run_until(app, nf_audio_device_is_lost(app->sound.device));
    run_until(app, plays_at_low_latency(app));

    start_play(app, (nf_play_request){.path = NF_PROJECT "/charts/example.json",
                                      .options = nf_play_options_default()});
    nf_play_state *play = screen_state(app);
    run_until(app, play->session.clock.now_us > 0);
    play->dropouts_before -= 3;
    nf_play_advance(&play->session.players.items[0].play, NF_FOREVER);
    play->session.is_aborted = true;
    run_to_screen(app, "results");
    assert_contains(words_on_screen(app), "Turn off low latency");
    type_keys(app, "F10");
    run_until(app, !nf_audio_device_is_low_latency(app->sound.device));
    assert_near(values[NF_SET_AUDIO_BUFFER], 512, 0);
    assert_near(values[NF_SET_AUDIO_OFFSET], 40, 0);
    assert_true(nf_app_close(app));
    nf_chart_free(&chart);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest at_48000[] = {
        sandboxed(the_usual_output_takes_the_period_of_the_device_at_48_khz),
        sandboxed(the_low_latency_output_says_when_frames_are_heard),
        sandboxed(the_low_latency_output_knows_devices_by_sdls_names),
        sandboxed(a_driver_that_refuses_gets_the_usual_output),
        sandboxed(it_has_its_own_offset_and_is_reopened_and_dropouts_offer_to_turn_it_off),
    };
    const struct CMUnitTest at_44100[] = {
        sandboxed(the_usual_output_takes_the_period_of_the_device_at_48_khz),
        sandboxed(a_device_at_another_rate_gets_the_usual_output),
    };
    return argc > 1 && strcmp(argv[1], "44100") == 0 ? cmocka_run_group_tests(at_44100, NULL, NULL)
                                                     : cmocka_run_group_tests(at_48000, NULL, NULL);
}
