// Real keys on a real X server, with French, German and Russian layouts.
#include "support/desktop.h"
#include "support/game.h"
#include "support/sound.h"

#include "screens/editor/editor.h"
#include "screens/editor/editor_screen.h"
#include "screens/play/play_state.h"

#include <SDL.h>

// X keycodes, named for the key at that position in the US layout.
#define AT_W "25"
#define AT_A "38"
#define AT_D "40"
#define AT_SEMICOLON "47"
#define AT_Z "52"
#define AT_Y "29"
#define AT_CTRL "37"

static const struct layout {
    const char *name;
    const char *first_cap, *last_cap; // Of the home row.
    const char *undo;
} layouts[] = {
    {"fr", "Q", "M", AT_CTRL "+" AT_W},
    {"de", "A", "ö", AT_CTRL "+" AT_Y},
    {"ru", "ф", "ж", AT_CTRL "+" AT_Z}, // It has no Z, so the US position is used.
};

// The only note is an hour in, so that play outlasts the test.
static void write_song_and_start_desktop(void)
{
    write_json("c.json", "{'audio': 'a.wav', 'bpm': 120, 'keys': 8, 'notes': "
                         "[{'time': 3600, 'lane': 0}]}");
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 1, 0.5, 1});
    start_desktop();
}

static nf_app *start_playing(void)
{
    return start_play(open_game_in_real_time(),
                      (nf_play_request){.path = "c.json", .options = nf_play_options_default()});
}

TEST(lane_keys_keep_their_positions_on_any_layout_and_show_its_labels)
{
    write_song_and_start_desktop();
    for (size_t i = 0; i < NF_COUNT(layouts); i++) {
        assert_int_equal(run("setxkbmap", layouts[i].name).status, 0);
        nf_app *app = start_playing();
        const nf_inputs *inputs =
            &((nf_play_state *)screen_state(app))->session.players.items[0].play.inputs;
        assert_false(SDL_IsTextInputActive());
        press(AT_A, AT_SEMICOLON);
        run_until(app, inputs->count >= 4);
        assert_int_equal(inputs->items[0].lane, 0);
        assert_int_equal(NF_LAST(*inputs).lane, 7);
        type_keys(app, "F2");
        choose_setting(app, "Lane keys");
        const char *words = words_on_screen(app);
        assert_contains(words, keep(nf_string_printf("\n%s\n", layouts[i].first_cap)));
        assert_contains(words, keep(nf_string_printf("\n%s\n", layouts[i].last_cap)));
        assert_true(nf_app_close(app));
    }
}

TEST(undo_is_on_the_key_marked_z)
{
    write_song_and_start_desktop();
    for (size_t i = 0; i < NF_COUNT(layouts); i++) {
        assert_int_equal(run("setxkbmap", layouts[i].name).status, 0);
        nf_app *app = open_game_in_real_time();
        nf_document *document = nf_document_open(app->home, "c.json", &app->problems);
        nf_app_begin(app, nf_editor_screen(app, document, 0));
        const nf_editor *editor = screen_state(app);
        press(AT_D);
        run_until(app, nf_editor_chart(editor)->notes.count == 2);
        press(layouts[i].undo);
        run_until(app, nf_editor_chart(editor)->notes.count == 1);
        assert_true(nf_app_close(app));
    }
}

// No frame runs while the key is pressed, nor for 100 ms after.
TEST(a_key_is_timed_by_when_it_moved_and_not_by_the_frame_that_sees_it)
{
    write_song_and_start_desktop();
    nf_app *app = start_playing();
    const int64_t before_us = nf_wall_us();
    press(AT_A);
    const int64_t after_us = nf_wall_us();
    nf_sleep_until(after_us + 100 * NF_MS);
    nf_event event = {.type = NF_EVENT_EXPOSED};
    while (event.type != NF_EVENT_KEY_DOWN) {
        assert_true(nf_window_wait(app->window, after_us + 60 * NF_SECOND, &event));
    }
    assert_in_range(event.wall_us, before_us - NF_MS, after_us + NF_MS);
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(lane_keys_keep_their_positions_on_any_layout_and_show_its_labels),
        sandboxed(undo_is_on_the_key_marked_z),
        sandboxed(a_key_is_timed_by_when_it_moved_and_not_by_the_frame_that_sees_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
