// Rebinding on the shortcuts screen, and its effect on the other screens' keys and hints.
#include "support/game.h"
#include "support/sound.h"

#include "screens/editor/editor.h"
#include "screens/play/play_state.h"
#include "screens/select/select.h"
#include "screens/select/select_screen.h"
#include "screens/shortcuts/shortcuts_list.h"

#include <SDL.h>

static nf_app *open_on_a_song(void)
{
    write_json("songs/c.json", "{'title': 'Test', 'audio': 'a.wav', 'bpm': 120, 'notes': ["
                               "{'time': 30, 'lane': 0}, {'time': 60, 'lane': 1}]}");
    write_clicks((click_track){"songs/a.wav", WAV_16, 8000, 1, 2, 1, 1});
    nf_app *app = open_game();
    resize_window(NULL, 960, 720);
    nf_app_begin(app, nf_select_screen(app, (char *[]){"songs/c.json"}, 1));
    run_until(app, app->library.catalog && strstr(words_on_screen(app), "\nTest\n") &&
                       strcmp(nf_select_chart(screen_state(app))->title, "Test") == 0);
    return app;
}

static nf_app *open_on_the_shortcuts(void)
{
    nf_app *app = open_on_a_song();
    type_keys(app, "F2");
    open_shortcuts(app);
    return app;
}

static void go_to_row(nf_app *app, nf_action action)
{
    nf_text keys = {0};
    nf_text_add(&keys, "Home");
    for (nf_action row = 1; row < action; row++) {
        nf_text_add(&keys, " Down");
    }
    type_keys(app, keep(keys.items));
}

static void rebind(nf_app *app, nf_action action, const char *key)
{
    go_to_row(app, action);
    type_keys(app, "Return");
    type_keys(app, key);
}

static const char *keys_of(const nf_app *app, nf_action action)
{
    const nf_bindings *bindings = &app->settings.current.shortcuts;
    nf_text keys = {0};
    nf_text_add(&keys, "");
    for (int slot = 0; slot < nf_bindings_count(bindings, action); slot++) {
        nf_text_printf(&keys, "[%s]", nf_key_combo_name(bindings->combos[action][slot]).text);
    }
    return keep(keys.items);
}

// The words on the screen, with wrapped lines joined.
static const char *sentences_on_screen(nf_app *app)
{
    char *words = nf_string_copy(words_on_screen(app));
    for (char *end = strchr(words, '\n'); end; end = strchr(end, '\n')) {
        *end = ' ';
    }
    return keep(words);
}

static void click_area(nf_app *app, int id, int index)
{
    words_on_screen(app);
    for (int i = app->ui.area_count - 1; i >= 0; i--) {
        const nf_click_area target = app->ui.areas[i];
        if (target.id == id && target.index == index) {
            click_at(app, target.area.x + 8, target.area.y + target.area.h / 2);
            return;
        }
    }
    fail_msg("nothing on the screen has the id %d and the index %d", id, index);
}

static void open_editor(nf_app *app)
{
    type_keys(app, "ctrl+e");
    run_to_screen(app, "editor");
}

TEST(a_new_key_works_and_shows_everywhere_and_after_a_restart)
{
    nf_app *app = open_on_the_shortcuts();
    rebind(app, NF_ACTION_SELECT_CALIBRATE, "alt+k");
    rebind(app, NF_ACTION_SELECT_LIBRARY, "ctrl+l");
    rebind(app, NF_ACTION_EDITOR_UNDO, "alt+u");
    type_keys(app, "Escape");
    choose_setting(app, "Audio offset");
    assert_contains(sentences_on_screen(app), "Alt+K in song select measures it");
    assert_true(nf_app_close(app));
    assert_contains(contents("home/settings.json"), "\"editor.undo\": [\"Alt+U\"]");

    app = open_on_a_song();
    assert_contains(words_on_screen(app), "\nCtrl\nL\nLibrary\n");
    type_keys(app, "F9");
    assert_string_equal(screen_name(app), "select");
    type_keys(app, "ctrl+l");
    assert_string_equal(screen_name(app), "library");
    type_keys(app, "ctrl+l");
    open_editor(app);
    const nf_editor *editor = screen_state(app);
    assert_contains(words_on_screen(app), "\nAlt\nU\nUndo\n");
    type_keys(app, "F1");
    assert_contains(words_on_screen(app), "\nAlt+U\nCtrl+Y\nUndo, redo\n");
    type_keys(app, "F1 ctrl+d ctrl+Delete");
    assert_contains(app->toasts.items[0].text, "Alt+U brings it back");
    type_keys(app, "ctrl+z");
    assert_int_equal(editor->document->buffer.song.count, 1);
    type_keys(app, "alt+u");
    assert_int_equal(editor->document->buffer.song.count, 2);
    type_keys(app, "alt+u");
    assert_true(nf_app_close(app));
}

TEST(a_key_conflict_is_reported_and_the_unbound_action_stays_clickable)
{
    nf_app *app = open_on_the_shortcuts();
    rebind(app, NF_ACTION_SELECT_RANDOM, "F9");
    assert_contains(sentences_on_screen(app),
                    "F9 was taken from \"Library\" (Song select), which now has no key.");
    type_keys(app, "Escape Escape F9");
    assert_string_equal(screen_name(app), "select");
    click_area(app, NF_AREA_ACTION, NF_ACTION_SELECT_LIBRARY);
    assert_string_equal(screen_name(app), "library");
    assert_true(nf_app_close(app));
}

TEST(keys_are_added_cleared_and_reset)
{
    nf_app *app = open_on_the_shortcuts();
    go_to_row(app, NF_ACTION_EDITOR_UNDO);
    type_keys(app, "Right Return");
    post_key(SDL_SCANCODE_LSHIFT, SDLK_LSHIFT, KMOD_LSHIFT, true); // Not a shortcut by itself.
    type_keys(app, "shift+F12");
    assert_string_equal(keys_of(app, NF_ACTION_EDITOR_UNDO), "[Ctrl+Z][Shift+F12]");
    type_keys(app, "Left Return Escape Delete");
    assert_string_equal(keys_of(app, NF_ACTION_EDITOR_UNDO), "[Shift+F12]");
    type_keys(app, "Backspace");
    assert_string_equal(keys_of(app, NF_ACTION_EDITOR_UNDO), "[Ctrl+Z]");

    rebind(app, NF_ACTION_EDITOR_UNDO, "F11"); // F11 is captured, and toggles nothing.
    assert_false(app->settings.current.values[NF_SET_FULLSCREEN]);
    assert_string_equal(keys_of(app, NF_ACTION_FULLSCREEN), "");
    type_keys(app, "ctrl+r Return");
    assert_int_equal(nf_bindings_count_changed(&app->settings.current.shortcuts), 2);
    type_keys(app, "End Return Down Return");
    assert_int_equal(nf_bindings_count_changed(&app->settings.current.shortcuts), 0);
    assert_true(nf_app_close(app));
}

TEST(the_mouse_can_add_clear_and_reset_keys)
{
    nf_app *app = open_on_the_shortcuts();
    click_area(app, 1, NF_ACTION_FULLSCREEN);
    type_keys(app, "alt+Return");
    assert_string_equal(keys_of(app, NF_ACTION_FULLSCREEN), "[F11][Alt+Enter]");
    click_area(app, 0, NF_ACTION_FULLSCREEN);
    click_area(app, NF_AREA_ACTION, NF_ACTION_SHORTCUTS_CLEAR);
    assert_string_equal(keys_of(app, NF_ACTION_FULLSCREEN), "[Alt+Enter]");
    click_area(app, NF_AREA_ACTION, NF_ACTION_SHORTCUTS_RESET);
    assert_string_equal(keys_of(app, NF_ACTION_FULLSCREEN), "[F11]");
    click_area(app, NF_AREA_ACTION, NF_ACTION_BACK);
    assert_string_equal(screen_name(app), "config");
    assert_true(nf_app_close(app));
}

TEST(shortcuts_do_not_conflict_with_typing_a_search)
{
    nf_app *app = open_on_the_shortcuts();
    rebind(app, NF_ACTION_SELECT_FAVOURITE, "r");
    assert_contains(sentences_on_screen(app), "R is needed for typing in the song search");
    assert_string_equal(keys_of(app, NF_ACTION_SELECT_FAVOURITE), "[F7]");
    type_keys(app, "Return alt+r Escape Escape");
    const nf_select *select = screen_state(app);
    post_key(SDL_SCANCODE_R, SDLK_r, KMOD_LALT, true);
    type_text(app, "r"); // As X11 sends it.
    post_key(SDL_SCANCODE_R, SDLK_r, KMOD_LALT, false);
    assert_true(nf_select_song(select)->is_favourite);
    type_text(app, "t");
    assert_string_equal(select->search, "t");
    assert_true(nf_app_close(app));
}

TEST(lane_keys_override_shortcuts_and_escape_always_pauses)
{
    nf_app *app = open_on_the_shortcuts();
    rebind(app, NF_ACTION_PLAY_PAUSE, "p");
    rebind(app, NF_ACTION_PLAY_PAUSE, "d");
    assert_contains(sentences_on_screen(app), "D is also a lane key, as in 4-lane charts");
    rebind(app, NF_ACTION_PLAY_PAUSE, "p");
    type_keys(app, "Right Right Right Return d Escape Escape Return");
    assert_string_equal(keys_of(app, NF_ACTION_PLAY_PAUSE), "[P][Escape][Pad Start][D]");
    run_to_screen(app, "play");
    const nf_play_state *play = screen_state(app);
    type_keys(app, "d");
    assert_false(nf_session_is_paused(&play->session));
    type_keys(app, "p");
    assert_true(nf_session_is_paused(&play->session));
    type_keys(app, "Escape");
    assert_false(nf_session_is_paused(&play->session));
    type_keys(app, "Escape");
    assert_true(nf_session_is_paused(&play->session));
    assert_true(nf_app_close(app));
}

TEST(rebinding_a_shortcut_changes_which_lane_keys_are_refused)
{
    nf_app *app = open_on_the_shortcuts();
    rebind(app, NF_ACTION_PLAY_RESTART, "F10");
    type_keys(app, "Escape");
    choose_setting(app, "Lane keys");
    type_keys(app, "Return F10");
    assert_contains(app->toasts.items[0].text, "F10 has a job in play already");
    type_keys(app, "F5");
    assert_string_equal(app->settings.current.keys[3].names[0][0].text, "F5");
    assert_true(nf_app_close(app));
}

TEST(only_some_actions_repeat_and_the_grave_key_matches_by_scancode)
{
    nf_bindings bindings;
    nf_bindings_reset_all(&bindings);
    nf_event held = {NF_EVENT_KEY_DOWN, .control = SDL_SCANCODE_F4, .key = NF_KEY_F(4),
                     .repeat = true};
    assert_int_equal(nf_event_find_action(&held, &bindings, NF_CONTEXT_PLAY), NF_ACTION_FASTER);
    held.key = NF_KEY_F(5);
    assert_int_equal(nf_event_find_action(&held, &bindings, NF_CONTEXT_PLAY), NF_NO_ACTION);
    const nf_event under_escape = {NF_EVENT_KEY_DOWN, .control = SDL_SCANCODE_GRAVE, .key = '-'};
    assert_int_equal(nf_event_find_action(&under_escape, &bindings, NF_CONTEXT_PLAY),
                     NF_ACTION_PLAY_RESTART);
    assert_int_equal(nf_event_find_action(&under_escape, &bindings, NF_CONTEXT_EDITOR),
                     NF_ACTION_EDITOR_ZOOM_OUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_new_key_works_and_shows_everywhere_and_after_a_restart),
        sandboxed(a_key_conflict_is_reported_and_the_unbound_action_stays_clickable),
        sandboxed(keys_are_added_cleared_and_reset),
        sandboxed(the_mouse_can_add_clear_and_reset_keys),
        sandboxed(shortcuts_do_not_conflict_with_typing_a_search),
        sandboxed(lane_keys_override_shortcuts_and_escape_always_pauses),
        sandboxed(rebinding_a_shortcut_changes_which_lane_keys_are_refused),
        sandboxed(only_some_actions_repeat_and_the_grave_key_matches_by_scancode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
