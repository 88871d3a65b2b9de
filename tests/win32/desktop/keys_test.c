// A second program types while this one handles no events, as in a long frame.
#include "support/game.h"

#include "notefall/sdl.h"
#include "os/thread.h"
#include "platform/input/event_queue.h"

#include <SDL_syswm.h>
#include <windows.h>

#define RAW_INPUT "a Raw Input thread"
#define FALLBACK "when the game sees them"

typedef struct typing {
    int64_t sent_us[16];
    int64_t ended_us; // No event was handled until then.
} typing;

static typing typing_of(result sent)
{
    typing out = {.ended_us = nf_wall_us()};
    assert_int_equal(sent.status, 0);
    char *rest = (char *)sent.out;
    for (size_t i = 0; i < NF_COUNT(out.sent_us); i++) {
        out.sent_us[i] = strtoll(rest, &rest, 10);
    }
    return out;
}

#define send_keys(...) typing_of(run(NF_SEND_KEYS, __VA_ARGS__))

static HWND handle_of(SDL_Window *window)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    assert_true(SDL_GetWindowWMInfo(window, &info));
    return info.info.win.window;
}

static void focus(SDL_Window *window)
{
    await((SetForegroundWindow(handle_of(window)), SDL_PumpEvents(),
           SDL_GetKeyboardFocus() == window));
}

static SDL_Window *first_window(void)
{
    SDL_Window *window = NULL;
    for (Uint32 id = 1; !window; id++) {
        window = SDL_GetWindowFromID(id);
    }
    return window;
}

static void use_the_screen(void)
{
    setenv("SDL_VIDEODRIVER", "windows", 1);
    SDL_SetHintWithPriority("SDL_VIDEODRIVER", "windows", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
}

static nf_window *open_window(void)
{
    use_the_screen();
    nf_window *window = nf_window_open(false, false, NULL);
    assert_non_null(window);
    focus(first_window());
    return window;
}

// Returns the time of the next key, which must be this one. Repeats are passed over.
static int64_t next_key(nf_window *window, SDL_Scancode code, bool down)
{
    const int64_t until_us = nf_wall_us() + 10 * NF_SECOND;
    nf_event event;
    do {
        assert_true(nf_window_wait(window, until_us, &event));
    } while ((event.type != NF_EVENT_KEY_DOWN && event.type != NF_EVENT_KEY_UP) || event.repeat);
    assert_int_equal(event.control, code);
    assert_int_equal(event.type == NF_EVENT_KEY_DOWN, down);
    return event.wall_us;
}

// The bounds hold on a machine however busy. How close it came is only printed.
static void assert_timed(nf_window *window, const typing *keys, int index, SDL_Scancode code,
                         bool down)
{
    const int64_t wall_us = next_key(window, code, down);
    print_message("%s: %.2f ms after it was sent, and %.0f ms before the frame\n",
                  SDL_GetScancodeName(code), (double)(wall_us - keys->sent_us[index]) / NF_MS,
                  (double)(keys->ended_us - wall_us) / NF_MS);
    assert_in_range(wall_us, keys->sent_us[index], keys->ended_us);
    assert_string_equal(nf_window_key_method(window), RAW_INPUT);
}

TEST(keys_in_a_long_frame_keep_their_own_times)
{
    nf_window *window = open_window();
    const typing keys = send_keys("+20", "+21", "-20", "+20", "-21", "-20");
    assert_timed(window, &keys, 0, SDL_SCANCODE_D, true);
    assert_timed(window, &keys, 1, SDL_SCANCODE_F, true);
    assert_timed(window, &keys, 2, SDL_SCANCODE_D, false);
    assert_timed(window, &keys, 3, SDL_SCANCODE_D, true);
    assert_timed(window, &keys, 4, SDL_SCANCODE_F, false);
    assert_timed(window, &keys, 5, SDL_SCANCODE_D, false);
    nf_window_close(window);
}

TEST(extended_keys_are_not_taken_for_their_twins)
{
    nf_window *window = open_window();
    const typing keys = send_keys("+1c", "+e01c", "-1c", "-e01c", "+e04b", "-e04b", "+36", "-36");
    assert_timed(window, &keys, 0, SDL_SCANCODE_RETURN, true);
    assert_timed(window, &keys, 1, SDL_SCANCODE_KP_ENTER, true);
    assert_timed(window, &keys, 2, SDL_SCANCODE_RETURN, false);
    assert_timed(window, &keys, 3, SDL_SCANCODE_KP_ENTER, false);
    assert_timed(window, &keys, 4, SDL_SCANCODE_LEFT, true);
    assert_timed(window, &keys, 5, SDL_SCANCODE_LEFT, false);
    assert_timed(window, &keys, 6, SDL_SCANCODE_RSHIFT, true);
    assert_timed(window, &keys, 7, SDL_SCANCODE_RSHIFT, false);
    nf_window_close(window);
}

TEST(a_repeat_is_not_taken_for_the_next_press)
{
    nf_window *window = open_window();
    const typing keys = send_keys("+24", "+24", "+24", "-24", "+24", "-24");
    assert_timed(window, &keys, 0, SDL_SCANCODE_J, true);
    assert_timed(window, &keys, 3, SDL_SCANCODE_J, false);
    assert_timed(window, &keys, 4, SDL_SCANCODE_J, true);
    assert_timed(window, &keys, 5, SDL_SCANCODE_J, false);
    nf_window_close(window);
}

TEST(keys_that_went_to_another_window_are_not_taken_for_later_ones)
{
    nf_window *window = open_window();
    HWND other = CreateWindowW(L"Static", L"Other", WS_POPUP | WS_VISIBLE, 0, 0, 99, 99, NULL, NULL,
                               NULL, NULL);
    await((SetForegroundWindow(other), SDL_PumpEvents(), GetFocus() == other));
    send_keys("+25", "-25");
    SDL_PumpEvents();
    DestroyWindow(other);
    focus(first_window());
    const typing keys = send_keys("+25", "-25");
    assert_timed(window, &keys, 0, SDL_SCANCODE_K, true);
    assert_timed(window, &keys, 1, SDL_SCANCODE_K, false);
    nf_window_close(window);
}

TEST(a_key_without_raw_input_has_the_time_at_which_it_was_seen)
{
    nf_window *window = open_window();
    PostMessageW(handle_of(first_window()), WM_KEYDOWN, 'D', 0x20 << 16 | 1);
    const int64_t posted_us = nf_wall_us();
    assert_true(next_key(window, SDL_SCANCODE_D, true) >= posted_us);
    assert_string_equal(nf_window_key_method(window), FALLBACK);
    nf_window_close(window);
}

TEST(raw_input_for_the_mouse_leaves_the_keys_alone)
{
    nf_window *window = open_window();
    assert_int_equal(SDL_SetRelativeMouseMode(true), 0);
    typing keys = send_keys("+20");
    assert_timed(window, &keys, 0, SDL_SCANCODE_D, true);
    SDL_SetRelativeMouseMode(false);
    keys = send_keys("-20");
    assert_timed(window, &keys, 0, SDL_SCANCODE_D, false);
    nf_window_close(window);
}

// -1 if the keyboard is not registered.
static long keyboard_flags(void)
{
    RAWINPUTDEVICE devices[8];
    const int count =
        (int)GetRegisteredRawInputDevices(devices, &(UINT){NF_COUNT(devices)}, sizeof *devices);
    for (int i = 0; i < count; i++) {
        if (devices[i].usUsage == 6) {
            return (long)devices[i].dwFlags;
        }
    }
    return -1;
}

// Wine has no Start menu, so this sees only what is asked of the system.
TEST(the_windows_key_is_blocked_only_in_play)
{
    use_the_screen();
    nf_app *app = open_game();
    assert_int_equal(keyboard_flags(), 0);
    start_play(app, (nf_play_request){.path = NF_PROJECT "/charts/example.json",
                                      .options = nf_play_options_default()});
    await(keyboard_flags() == RIDEV_NOHOTKEYS || !nf_app_frame(app));
    assert_string_equal(screen_name(app), "play");
    type_keys(app, "Escape");
    await(keyboard_flags() == 0);
    assert_true(nf_app_close(app));
    assert_int_equal(keyboard_flags(), -1);
}

TEST(a_game_on_the_library_gets_the_same_times)
{
    use_the_screen();
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, 200, 200, 0);
    notefall_song *song = notefall_song_open(NF_PROJECT "/charts/example.json", NULL);
    notefall_clock *clock = notefall_clock_open(window, NULL, 0, NULL);
    assert_true(notefall_clock_load(clock, notefall_song_chart(song, 0), 1, 0, NULL));
    assert_true(notefall_clock_play(clock, NULL));
    await((notefall_clock_update(clock), notefall_clock_judge_time(clock) > 0));
    focus(window);
    send_keys("+20", "-20");
    const int64_t ended_us = notefall_clock_event_time(clock, &(SDL_Event){0});
    SDL_Event event;
    await(SDL_PollEvent(&event) && event.type == SDL_KEYDOWN);
    assert_true(notefall_clock_event_time(clock, &event) < ended_us - 20 * NF_MS);
    notefall_clock_close(clock);
    notefall_song_close(song);
    SDL_Quit();
}

static void push_later(void *waiter)
{
    nf_sleep(100 * NF_MS);
    nf_event_queue_push(*(SDL_threadID *)waiter, &(SDL_Event){.type = SDL_QUIT});
}

TEST(an_event_from_another_thread_ends_the_wait)
{
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS), 0);
    SDL_threadID waiter = SDL_ThreadID();
    nf_thread *thread = nf_thread_start(push_later, &waiter);
    const int64_t until_us = nf_wall_us() + 30 * NF_SECOND;
    SDL_Event event;
    assert_true(nf_event_queue_wait(until_us, &event) && event.type == SDL_QUIT);
    assert_true(nf_wall_us() < until_us);
    nf_thread_join(thread);
    const int64_t soon_us = nf_wall_us() + 3 * NF_MS;
    assert_false(nf_event_queue_wait(soon_us, &event));
    assert_true(nf_wall_us() >= soon_us);
    SDL_Quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(keys_in_a_long_frame_keep_their_own_times),
        sandboxed(extended_keys_are_not_taken_for_their_twins),
        sandboxed(a_repeat_is_not_taken_for_the_next_press),
        sandboxed(keys_that_went_to_another_window_are_not_taken_for_later_ones),
        sandboxed(a_key_without_raw_input_has_the_time_at_which_it_was_seen),
        sandboxed(raw_input_for_the_mouse_leaves_the_keys_alone),
        sandboxed(the_windows_key_is_blocked_only_in_play),
        sandboxed(a_game_on_the_library_gets_the_same_times),
        sandboxed(an_event_from_another_thread_ends_the_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
