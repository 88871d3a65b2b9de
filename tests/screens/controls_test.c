// Gamepads, touch and keyboard layouts: playing, rebinding and unplugging.
#include "support/game.h"
#include "support/player_data.h"
#include "support/sound.h"

#include "screens/config/config.h"
#include "screens/select/select_screen.h"

#include <SDL.h>

static SDL_Joystick *plug_in(void)
{
    SDL_LockJoysticks();
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    SDL_UnlockJoysticks();
    assert_non_null(pad);
    return pad;
}

static bool toast_says(const nf_app *app, const char *words)
{
    return strstr(app->toasts.items[0].text, words) != NULL;
}

// The pad thread runs in real time, so wait for its event before advancing the manual clock.
static void await_pad_event(nf_app *app)
{
    await(SDL_HasEvents(SDL_USEREVENT, SDL_LASTEVENT));
    nf_app_frame(app);
}

static void set_button(nf_app *app, SDL_Joystick *pad, int button, bool down)
{
    SDL_JoystickSetVirtualButton(pad, button, down);
    await_pad_event(app);
}

static void tap(nf_app *app, SDL_Joystick *pad, int button)
{
    set_button(app, pad, button, true);
    set_button(app, pad, button, false);
}

// Every lane has a note every tenth of a second, so that a press at any moment hits one.
static nf_app *open_on_a_song(void)
{
    nf_text chart = {0};
    nf_text_add(&chart, "{'title': 'Test', 'audio': 'a.wav', 'notes': [");
    for (int i = 0; i < 160; i++) {
        nf_text_printf(&chart, "{'time': %d.%d, 'lane': %d},", i / 40, i / 4 % 10, i % 4);
    }
    nf_text_add(&chart, "]}");
    write_json("songs/c.json", keep(chart.items));
    write_clicks((click_track){"songs/a.wav", WAV_16, 44100, 2, 5, 1, 1});
    nf_app *app = open_game();
    nf_app_begin(app, nf_select_screen(app, (char *[]){"songs/c.json"}, 1));
    run_until(app, toast_says(app, "is in the library"));
    return app;
}

static void run_until_notes_start(nf_app *app)
{
    run_to_screen(app, "play");
    run_until(app, nf_mixer_song_time(app->sound.mixer, nf_app_now(app)) > 0);
}

// Checks that the one saved play hit a note and has these inputs: "v0^0" is lane 0 down, then up.
static void assert_played(nf_app *app, const char *lanes)
{
    run_to_screen(app, "results");
    run_until(app, nf_score_service_is_current(app->scores));
    const nf_saved_plays plays = stored_plays(&app->problems);
    nf_play_options options;
    nf_inputs inputs = {0};
    nf_text pressed = {0};
    assert_int_equal(plays.count, 1);
    assert_true(plays.items[0].accuracy > 0);
    assert_true(
        nf_scores_load_replay(SCORES_DB, plays.items[0].id, 0, &options, &inputs, &app->problems));
    NF_EACH (const nf_input, input, inputs) {
        nf_text_printf(&pressed, "%c%d", input->down ? 'v' : '^', input->lane);
    }
    assert_string_equal(keep(pressed.items), lanes);
    free(inputs.items);
}

TEST(a_pad_plugged_in_later_picks_a_song_and_plays_it)
{
    nf_app *app = open_on_a_song();
    SDL_Joystick *pad = plug_in();
    run_until(app, toast_says(app, "is connected"));
    tap(app, pad, SDL_CONTROLLER_BUTTON_A);
    run_until_notes_start(app);
    tap(app, pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    tap(app, pad, SDL_CONTROLLER_BUTTON_A);
    tap(app, pad, SDL_CONTROLLER_BUTTON_BACK); // No lane, and no config screen either.
    tap(app, pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    tap(app, pad, SDL_CONTROLLER_BUTTON_B);
    assert_played(app, "v0^0v1^1v2^2v3^3");
    tap(app, pad, SDL_CONTROLLER_BUTTON_B);
    run_to_screen(app, "select");
    assert_true(nf_app_close(app));
}

TEST(a_pad_rebinds_one_of_its_own_buttons)
{
    nf_app *app = open_on_a_song();
    SDL_Joystick *pad = plug_in();
    run_until(app, toast_says(app, "is connected"));
    tap(app, pad, SDL_CONTROLLER_BUTTON_BACK);
    open_shortcuts(app);
    tap(app, pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT); // From Config's key to its button.
    tap(app, pad, SDL_CONTROLLER_BUTTON_A);
    tap(app, pad, SDL_CONTROLLER_BUTTON_Y);
    assert_contains(words_on_screen(app), "Pad Y was taken from");
    tap(app, pad, SDL_CONTROLLER_BUTTON_B);
    tap(app, pad, SDL_CONTROLLER_BUTTON_B);
    tap(app, pad, SDL_CONTROLLER_BUTTON_BACK);
    assert_string_equal(screen_name(app), "select");
    tap(app, pad, SDL_CONTROLLER_BUTTON_Y);
    assert_string_equal(screen_name(app), "config");
    assert_true(nf_app_close(app));
}

TEST(a_pads_shoulders_switch_configs_tabs)
{
    nf_app *app = open_on_a_song();
    SDL_Joystick *pad = plug_in();
    run_until(app, toast_says(app, "is connected"));
    tap(app, pad, SDL_CONTROLLER_BUTTON_BACK);
    const nf_config *config = screen_state(app);
    tap(app, pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    assert_int_equal(config->selected, NF_SET_AUDIO_OFFSET);
    tap(app, pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    assert_int_equal(config->selected, NF_SET_SPEED);
    assert_true(nf_app_close(app));
}

TEST(unplugging_a_pad_pauses_releases_its_lanes_and_keeps_its_bindings)
{
    nf_app *app = open_on_a_song();
    SDL_Joystick *pad = plug_in();
    run_until(app, toast_says(app, "is connected"));
    type_keys(app, "F2");
    nf_settings *settings = &app->settings.current;
    while (!*settings->keys[3].names[1][0].text) {
        type_keys(app, "Down");
        if (strcmp(nf_setting_describe(((nf_config *)screen_state(app))->selected)->label,
                   "Second keys") == 0) {
            type_keys(app, "Return");
            for (int button = 0; button < 4; button++) {
                tap(app, pad, button);
            }
        }
    }
    assert_contains(settings->keys[3].names[1][3].text, " Button 4");
    type_keys(app, "Escape Return");
    run_until_notes_start(app);
    set_button(app, pad, 3, true);
    SDL_JoystickDetachVirtual(0);
    await_pad_event(app);
    run_until(app, app->needs.activity == NF_IDLE);
    app->toasts = (nf_toasts){0};
    pad = plug_in();
    run_until(app, toast_says(app, "is connected"));
    const int64_t paused_us = nf_mixer_song_time(app->sound.mixer, nf_app_now(app));
    tap(app, pad, SDL_CONTROLLER_BUTTON_START);
    run_until(app, nf_mixer_song_time(app->sound.mixer, nf_app_now(app)) >
                       NF_MAX(paused_us, 2 * NF_SECOND));
    tap(app, pad, 2);
    assert_played(app, "v3^3v2^2");
    assert_true(nf_app_close(app));
}

static void touch(nf_app *app, Uint32 type, int finger, float x)
{
    SDL_PushEvent(
        &(SDL_Event){.tfinger = {.type = type, .fingerId = finger, .x = x / 1280, .y = 0.8F}});
    nf_app_frame(app);
}

TEST(touch_and_keys_of_any_layout_share_the_lanes)
{
    nf_app *app = open_on_a_song();
    type_keys(app, "Return");
    run_until_notes_start(app);
    assert_false(SDL_IsTextInputActive()); // An input method would take the keys.
    touch(app, SDL_FINGERDOWN, 7, 460);    // Just outside the lanes, which start at 472.
    touch(app, SDL_FINGERDOWN, 8, 100);
    touch(app, SDL_FINGERMOTION, 7, 500);
    touch(app, SDL_FINGERMOTION, 7, 600);
    post_key(SDL_SCANCODE_F, 0x430, 0, true); // Cyrillic. It presses the touched lane again.
    touch(app, SDL_FINGERUP, 7, 600);
    touch(app, SDL_FINGERDOWN, 9, 800);
    post_key(SDL_SCANCODE_F, 0x430, 0, false);
    touch(app, SDL_FINGERUP, 9, 800);
    assert_played(app, "v0^0v1^1v1v3^1^3");
    assert_true(nf_app_close(app));
}

TEST(every_pad_control_has_a_name_that_fits_the_settings)
{
    for (int part = 0; part < NF_PAD_PARTS; part++) {
        const nf_control control = nf_pad_control(0xFFFF, part);
        assert_true(strlen(nf_control_name(control).text) < sizeof(nf_key_name));
        assert_int_equal(nf_control_named(nf_control_name(control).text), control);
    }
    assert_int_equal(nf_control_named("pad 1f button 2"), nf_pad_control(0x1F, 1));
    assert_int_equal(nf_control_named("Pad 1F"), NF_NO_CONTROL);
}

TEST(an_unbound_arcade_controller_plays_its_buttons_in_order)
{
    const nf_keymap keymap = {.lanes = 8, .scratch_lanes = 1};
    static const int parts_and_lanes[][2] = {
        {0, 1}, {6, 7}, {7, -1}, {NF_FIRST_AXIS + 1, 0}, {NF_FIRST_HAT, -1}};
    for (size_t i = 0; i < NF_COUNT(parts_and_lanes); i++) {
        const nf_event event = {.control = nf_pad_control(1, parts_and_lanes[i][0])};
        assert_int_equal(nf_keymap_lane(&keymap, &event), parts_and_lanes[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_pad_plugged_in_later_picks_a_song_and_plays_it),
        sandboxed(a_pad_rebinds_one_of_its_own_buttons),
        sandboxed(a_pads_shoulders_switch_configs_tabs),
        sandboxed(unplugging_a_pad_pauses_releases_its_lanes_and_keeps_its_bindings),
        sandboxed(touch_and_keys_of_any_layout_share_the_lanes),
        sandboxed(every_pad_control_has_a_name_that_fits_the_settings),
        sandboxed(an_unbound_arcade_controller_plays_its_buttons_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
