// The real game on real display and sound servers. tools/test-desktops runs this, and again with
// sdl2-compat preloaded. The only argument is an optional pattern of test names.
#include "desktops/servers.h"
#include "desktops/virtual_keyboard.h"
#include "support/desktop.h"
#include "support/game.h"
#include "support/sound.h"

#include <SDL.h>
#include <X11/extensions/XTest.h>
#include <X11/extensions/scrnsaver.h>
#include <linux/input-event-codes.h>
#include <signal.h>

enum { KEYS = 120, X11_CODE_OFFSET = 8 };
#define KEY_GAP_US INT64_C(37317) // Not a multiple of a frame or a millisecond.
#define NO_ANSWER "the sound system does not answer"

static const char *preload(const char *first)
{
    return keep(nf_string_printf("LD_PRELOAD=%s %s", first, getenv("GAME_PRELOAD")));
}

#define start_game(...) start("env", preload(""), NF_PROGRAM, __VA_ARGS__)

static void write_song(int seconds)
{
    write_json("c.json",
               keep(nf_string_printf("{'audio': 'a.wav', 'notes': [{'time': 0, 'lane': 3},"
                                     "{'time': %d, 'lane': 3}]}",
                                     seconds)));
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, seconds + 1, 0.1, 0.25});
}

// ---- Keys

typedef struct sent_key {
    int64_t earliest_us, latest_us; // It moved between these.
} sent_key;

// Two lanes take turns, so that a key paired with its neighbour's stamp would show.
static uint32_t code_of(int key)
{
    return key % 2 ? KEY_F : KEY_D;
}

static bool is_down(int key)
{
    return key % 4 < 2;
}

static process start_game_with_hitches(void)
{
    write_song(12);
    return start("env", preload(NF_HITCHES), NF_PROGRAM, "play", "c.json", "--report", "r.json");
}

// Song time and wall time differ by a constant. So there must be one that puts every key in the
// report between the times at which it can have moved, however busy the machine was.
static void assert_judged_when_sent(process game, const sent_key *sent)
{
    assert_int_equal(finish_process(game).status, 0);
    const char *at = strstr(contents("r.json"), "\"inputs\"");
    int64_t least_us = INT64_MIN;
    int64_t most_us = INT64_MAX;
    int key = 0;
    for (; key < KEYS && (at = strstr(at + 1, "\"time\": ")); key++) {
        const int64_t song_us = nf_us(strtod(strchr(at, ' '), NULL));
        least_us = NF_MAX(least_us, sent[key].earliest_us - song_us);
        most_us = NF_MIN(most_us, sent[key].latest_us - song_us);
    }
    const int64_t spread_us = NF_MAX(least_us - most_us, 0);
    print_message("%d keys, whose errors span %.2f ms\n", key, (double)spread_us / NF_MS);
    assert_in_range(key, KEYS / 2, KEYS);
    assert_in_range(spread_us, 0, 5 * NF_MS);
}

TEST(keys_in_hitches_are_judged_at_their_true_times_on_x11)
{
    start_desktop();
    const process game = start_game_with_hitches();
    await(screen_showing() == PLAY_SCREEN);
    xdotool("search", "--name", "^Notefall$", "windowfocus", "--sync");
    Display *display = XOpenDisplay(NULL);
    sent_key sent[KEYS];
    for (int key = 0; key < KEYS; key++) {
        nf_sleep(KEY_GAP_US);
        sent[key].earliest_us = nf_wall_us();
        XTestFakeKeyEvent(display, code_of(key) + X11_CODE_OFFSET, is_down(key), 0);
        XSync(display, False);
        sent[key].latest_us = nf_wall_us();
    }
    XCloseDisplay(display);
    assert_judged_when_sent(game, sent);
}

TEST(keys_in_hitches_are_judged_at_their_true_times_on_wayland)
{
    start_sway();
    virtual_keyboard keyboard = virtual_keyboard_open();
    const process game = start_game_with_hitches();
    await(sway_holds_off_screen_saver());
    sent_key sent[KEYS];
    for (int key = 0; key < KEYS; key++) {
        nf_sleep(KEY_GAP_US);
        const int64_t now_us = nf_wall_us();
        sent[key] = (sent_key){now_us, now_us};
        virtual_keyboard_send(&keyboard, code_of(key), is_down(key), (uint32_t)(now_us / NF_MS));
    }
    assert_judged_when_sent(game, sent);
    virtual_keyboard_close(&keyboard);
}

static nf_event next_key_press(nf_window *window)
{
    const int64_t until_us = nf_wall_us() + 60 * NF_SECOND;
    nf_event event;
    do {
        assert_true(nf_window_wait(window, until_us, &event));
    } while (event.type != NF_EVENT_KEY_DOWN);
    return event;
}

// Returns when the game says that it went down.
static int64_t tap_in_a_hitch(virtual_keyboard *keyboard, nf_window *window, uint32_t stamp_ms)
{
    virtual_keyboard_send(keyboard, KEY_D, true, stamp_ms);
    virtual_keyboard_send(keyboard, KEY_D, false, stamp_ms);
    nf_sleep(500 * NF_MS);
    return next_key_press(window).wall_us;
}

TEST(diagnostics_say_how_each_key_was_timed_on_wayland)
{
    write_song(100);
    start_sway();
    virtual_keyboard keyboard = virtual_keyboard_open();
    nf_app *app =
        start_play(open_game_in_real_time(),
                   (nf_play_request){.path = "c.json", .options = nf_play_options_default()});
    run_until(app, SDL_GetKeyboardFocus() && sway_holds_off_screen_saver());
    const int64_t stamp_ms = nf_wall_us() / NF_MS - 300;
    assert_int_equal(tap_in_a_hitch(&keyboard, app->window, (uint32_t)stamp_ms) / NF_MS, stamp_ms);
    assert_string_equal(nf_window_key_method(app->window), "Wayland stamps, to 1 ms");

    const int64_t sent_us = nf_wall_us(); // With a stamp from some other clock.
    const int64_t timed_us = tap_in_a_hitch(&keyboard, app->window, (uint32_t)(stamp_ms + 1000000));
    assert_in_range(timed_us, sent_us, nf_wall_us() - 250 * NF_MS);
    assert_string_equal(nf_window_key_method(app->window), "a listening thread");

    type_keys(app, "Escape"); // The compositor knows nothing of this one.
    assert_string_equal(nf_window_key_method(app->window), "when the game sees them");
    run_until(app, !sway_holds_off_screen_saver());
    assert_true(nf_app_close(app));
    virtual_keyboard_close(&keyboard);
}

// ---- The screen saver

static bool screen_saver_is_on(Display *display)
{
    XScreenSaverInfo info;
    assert_true(XScreenSaverQueryInfo(display, DefaultRootWindow(display), &info));
    return info.state == ScreenSaverOn;
}

TEST(the_screen_saver_waits_for_a_pause_on_x11)
{
    write_song(100);
    start_desktop();
    start_game("play", "c.json", "--autoplay");
    await(screen_showing() == PLAY_SCREEN);
    xdotool("search", "--name", "^Notefall$", "windowfocus", "--sync");
    Display *display = XOpenDisplay(NULL);
    XSetScreenSaver(display, 1, 0, PreferBlanking, AllowExposures);
    XSync(display, False);
    nf_sleep(3 * NF_SECOND);
    assert_false(screen_saver_is_on(display));
    press("Escape");
    await(screen_saver_is_on(display));
    XCloseDisplay(display);
}

// ---- Sound

static void skip_with_a_sound_card(void)
{
    if (exists("/dev/snd")) {
        print_message("This machine has a sound card, which the test would use.\n");
        skip();
    }
}

static void skip_without_pipewire(void)
{
    skip_with_a_sound_card();
    for (int i = 0; i < SDL_GetNumAudioDrivers(); i++) {
        if (strcmp(SDL_GetAudioDriver(i), "pipewire") == 0) {
            return;
        }
    }
    print_message("This SDL was built without PipeWire.\n");
    skip();
}

static bool has_sound(const char *recording)
{
    const char *command = "tail -c +200 \"$0\" | tr -d '\\000' | head -c 100 | wc -c";
    return strtol(run("sh", "-c", command, recording).out, NULL, 10) == 100;
}

static void stop(process game)
{
    const int64_t asked_us = nf_wall_us();
    kill(game.id, SIGTERM);
    assert_int_equal(finish_process(game).status, 0);
    assert_in_range(nf_wall_us() - asked_us, 0, 15 * NF_SECOND);
}

// SDL itself waits 30 s for PulseAudio, and for ever for PipeWire.
static process launch_and_see_no_answer(void)
{
    const int64_t began_us = nf_wall_us();
    const process game = start_game("c.json");
    await(screen_showing() == SELECT_SCREEN && strstr(contents(game.err_path), NO_ANSWER));
    assert_in_range(nf_wall_us() - began_us, 0, 25 * NF_SECOND);
    return game;
}

TEST(a_frozen_pulseaudio_delays_only_the_sound)
{
    write_song(100);
    start_desktop();
    const process server = start_sound_server();
    kill(server.id, SIGSTOP);
    stop(launch_and_see_no_answer());
    const process game = launch_and_see_no_answer();
    kill(server.id, SIGCONT);
    const process recorder = start("parec", "-d", "ear.monitor", "--latency-msec=50");
    await(has_sound(recorder.out_path));
    stop(game);
}

TEST(pipewire_with_no_sink_delays_only_the_sound)
{
    skip_without_pipewire();
    write_song(100);
    start_desktop();
    start_pipewire();
    stop(launch_and_see_no_answer());
    const process game = launch_and_see_no_answer();
    add_pipewire_sink();
    start("pw-record", "-P", "{ stream.capture.sink=true }", "heard.wav");
    await(has_sound("heard.wav"));
    stop(game);
}

TEST(a_song_is_played_and_heard_on_wayland_with_pipewire)
{
    skip_without_pipewire();
    write_song(3);
    start_sway();
    start_pipewire();
    add_pipewire_sink();
    await(strstr(run("pw-metadata").out, "default.audio.sink"));
    start("pw-record", "-P", "{ stream.capture.sink=true }", "heard.wav");
    const process game = start_game("play", "c.json", "--autoplay", "--report", "r.json");
    assert_int_equal(finish_process(game).status, 0);
    assert_contains(contents("r.json"), "\"accuracy\": 100.0");
    assert_true(has_sound("heard.wav"));
}

TEST(removing_a_sink_that_is_not_in_use_does_not_pause)
{
    write_song(100);
    start_desktop();
    start_sound_server();
    const process recorder = start("parec", "-d", "ear.monitor", "--latency-msec=50");
    assert_int_equal(run("pactl", "set-default-sink", "ear").status, 0);
    const char *module = run("pactl", "load-module", "module-null-sink", "sink_name=unused").out;
    const process game = start_game("play", "c.json", "--autoplay");
    await(screen_showing() == PLAY_SCREEN && has_sound(recorder.out_path));
    const char *said = contents(game.err_path);
    const char *number = keep(nf_string_copy_bytes(module, strcspn(module, "\n")));
    assert_int_equal(run("pactl", "unload-module", number).status, 0);
    for (const int64_t until_us = nf_wall_us() + 2 * NF_SECOND; nf_wall_us() < until_us;) {
        assert_int_not_equal(screen_showing(), PAUSE_SCREEN);
        nf_sleep(20 * NF_MS);
    }
    assert_string_equal(contents(game.err_path), said);
}

TEST(with_no_sound_device_the_terminal_gets_one_line)
{
    skip_with_a_sound_card();
    write_song(3);
    start_desktop();
    unsetenv("SDL_AUDIODRIVER");
    setenv("PULSE_SERVER", "unix:/dev/null", 1);
    const result game =
        finish_process(start_game("play", "c.json", "--autoplay", "--report", "r.json"));
    assert_int_equal(game.status, 0);
    assert_contains(game.err, "playing silently");
    assert_string_equal(strchr(game.err, '\n'), "\n");
}

// Only the games get the preloaded libraries, and nothing reaches the user's own servers.
static void prepare_environment(void)
{
    const char *libraries = getenv("LD_PRELOAD");
    setenv("GAME_PRELOAD", libraries ? libraries : "", 1);
    unsetenv("LD_PRELOAD");
    unsetenv("PIPEWIRE_REMOTE");
    unsetenv("PIPEWIRE_RUNTIME_DIR");
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=no-bus", 1);
    setenv("JACK_DEFAULT_SERVER", "notefall-test", 1);
    setenv("AUDIOPLAYDEVICE", "rsnd/99", 1); // For sndio.
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        sandboxed(keys_in_hitches_are_judged_at_their_true_times_on_x11),
        sandboxed(keys_in_hitches_are_judged_at_their_true_times_on_wayland),
        sandboxed(the_screen_saver_waits_for_a_pause_on_x11),
        sandboxed(a_frozen_pulseaudio_delays_only_the_sound),
        sandboxed(pipewire_with_no_sink_delays_only_the_sound),
        sandboxed(a_song_is_played_and_heard_on_wayland_with_pipewire),
        sandboxed(removing_a_sink_that_is_not_in_use_does_not_pause),
        sandboxed(with_no_sound_device_the_terminal_gets_one_line),
        sandboxed(diagnostics_say_how_each_key_was_timed_on_wayland),
    };
    prepare_environment();
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
