// What the game owes the desktop: input methods, and the screen saver.
#include "support/editor.h"
#include "support/screenshot.h"
#include "support/sound.h"

#include "screens/select/select_screen.h"

#include <SDL.h>

static void write_song(void)
{
    write_json(
        "c.json",
        "{'title': 'Song', 'audio': 'a.wav', 'bpm': 120, 'notes': [{'time': 9, 'lane': 0}]}");
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 10, 1, 1});
}

static nf_app *open_song_select(void)
{
    nf_app *app = open_game();
    nf_app_begin(app, nf_select_screen(app, NULL, 0));
    run_until(app, !app->library.scan.is_busy && SDL_IsTextInputActive());
    return app;
}

static nf_app *open_song_in_editor(void)
{
    write_song();
    return open_editor()->app;
}

static void compose(nf_app *app, const char *text, int caret)
{
    SDL_Event event = {.edit = {.type = SDL_TEXTEDITING, .start = caret}};
    snprintf(event.edit.text, sizeof event.edit.text, "%s", text);
    SDL_PushEvent(&event);
    nf_app_frame(app);
}

TEST(the_search_shows_a_composition_and_leaves_it_the_keys)
{
    nf_app *app = open_song_select();
    type_text(app, "a");
    const float before = app->ui.caret.x;
    compose(app, "にほんご", 2);
    const float within = app->ui.caret.x;
    compose(app, "にほんご", 4);
    assert_true(before < within && within < app->ui.caret.x);
    type_keys(app, "Down Return Escape Escape Escape Backspace");
    assert_contains(words_on_screen(app), "\na\nにほんご\n");
    keep_picture("composing-search", the_picture());
    type_text(app, "日本語");
    assert_contains(words_on_screen(app), "\na日本語\n");
    assert_null(strstr(words_on_screen(app), "にほんご"));
    type_keys(app, "Escape");
    assert_contains(words_on_screen(app), "Type to search");
    assert_true(nf_app_close(app));
}

TEST(a_composition_ends_when_it_is_emptied_or_focus_is_lost)
{
    nf_app *app = open_song_select();
    compose(app, "に", 1);
    compose(app, "", 0);
    assert_contains(words_on_screen(app), "Type to search");
    compose(app, "に", 1);
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    type_keys(app, "F2");
    assert_string_equal(screen_name(app), "config");
    assert_true(nf_app_close(app));
}

TEST(a_number_can_be_composed_in_config)
{
    nf_app *app = open_song_select();
    type_keys(app, "F2");
    compose(app, "2.75", 4);
    type_keys(app, "Escape Down");
    assert_contains(words_on_screen(app), "\n2.75\n");
    keep_picture("composing-config", the_picture());
    type_text(app, "2.75");
    type_keys(app, "Return");
    assert_true(app->settings.current.values[NF_SET_SPEED] == 2.75);
    assert_true(nf_app_close(app));
}

TEST(the_editor_shows_a_composition_at_the_caret)
{
    nf_app *app = open_song_in_editor();
    const nf_editor *editor = screen_state(app);
    type_keys(app, "Tab Left Right Right");
    compose(app, "うた", 2);
    type_keys(app, "Left Return Escape");
    assert_contains(words_on_screen(app), "\nうた\nSo\nng\n");
    keep_picture("composing-editor", the_picture());
    type_text(app, "歌");
    assert_string_equal(editor->box.text, "So歌ng");
    assert_true(nf_app_close(app));
}

TEST(the_screen_saver_is_held_off_only_while_a_song_is_followed)
{
    nf_app *app = open_song_select();
    assert_true(SDL_IsScreenSaverEnabled());
    type_keys(app, "F6");
    run_until(app, !SDL_IsScreenSaverEnabled());
    assert_string_equal(screen_name(app), "play");
    type_keys(app, "Escape");
    assert_true(SDL_IsScreenSaverEnabled());
    assert_true(nf_app_close(app));

    app = open_song_in_editor();
    assert_true(SDL_IsScreenSaverEnabled());
    type_keys(app, "Space");
    run_until(app, !SDL_IsScreenSaverEnabled());
    type_keys(app, "Space");
    assert_true(SDL_IsScreenSaverEnabled());
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(the_search_shows_a_composition_and_leaves_it_the_keys),
        sandboxed(a_composition_ends_when_it_is_emptied_or_focus_is_lost),
        sandboxed(a_number_can_be_composed_in_config),
        sandboxed(the_editor_shows_a_composition_at_the_caret),
        sandboxed(the_screen_saver_is_held_off_only_while_a_song_is_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
