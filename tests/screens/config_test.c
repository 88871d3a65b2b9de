// The config screen's tabs and its search.
#include "support/game.h"

#include "screens/config/config.h"
#include "screens/config/config_screen.h"

static nf_app *open_config(void)
{
    nf_app *app = open_game();
    nf_app_begin(app, nf_config_screen(app, &(nf_chart){.keys = 4}));
    nf_app_frame(app);
    return app;
}

static const char *selected(const nf_app *app)
{
    return nf_config_selected(screen_state(app))->label;
}

static const char *search(const nf_app *app)
{
    return ((const nf_config *)screen_state(app))->search;
}

static void type_letters(nf_app *app, const char *text)
{
    for (; *text; text++) {
        type_text(app, (char[]){*text, '\0'});
    }
}

static void click_tab(nf_app *app, int tab)
{
    const nf_click_area *found = app->ui.areas;
    while (found->id != NF_CONFIG_TAB || found->index != tab) {
        assert_true(++found < app->ui.areas + app->ui.area_count);
    }
    click_at(app, found->area.x + 9, found->area.y + 9);
}

TEST(tabs_switch_by_key_and_by_click)
{
    static const char *const steps[][2] = {
        {"Tab", "Audio offset"},  {"PageDown", "Lane keys"},
        {"End", "Shortcuts"},     {"Down", "Ruleset"},
        {"Up Home", "Lane keys"}, {"PageUp PageUp", "Scroll speed"},
        {"Up", "Scroll speed"},   {"shift+Tab", "Interface scale"},
        {"Tab", "Scroll speed"}};
    nf_app *app = open_config();
    assert_string_equal(selected(app), "Scroll speed");
    assert_null(strstr(words_on_screen(app), "Audio offset"));
    for (size_t i = 0; i < NF_COUNT(steps); i++) {
        type_keys(app, steps[i][0]);
        assert_string_equal(selected(app), steps[i][1]);
    }
    type_letters(app, "zz");
    click_tab(app, nf_config_tab_of(NF_SET_MUSIC_VOLUME));
    assert_string_equal(selected(app), "Master volume");
    assert_string_equal(search(app), "");
    assert_true(nf_app_close(app));
}

TEST(a_search_selects_its_best_match)
{
    static const char *const cases[][2] = {
        {"VOLUME music", "Music volume"}, {"sync", "Vsync"},         {"tearing", "Vsync"},
        {"modif", "Music rate"},          {"upscroll", "Direction"}, {"s-random", "S-Random"},
        {"  buffer ", "Buffer"}};
    nf_app *app = open_config();
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        type_letters(app, cases[i][0]);
        assert_string_equal(selected(app), cases[i][1]);
        type_keys(app, "Escape");
        assert_string_equal(search(app), "");
        assert_string_equal(selected(app), cases[i][1]);
    }
    assert_int_equal(nf_setting_search(NF_SET_FULLSCREEN, "key"), NF_MATCHES_NOT); // Its "{key}".
    assert_true(nf_app_close(app));
}

TEST(a_search_lists_every_tab_and_a_number_goes_to_the_match)
{
    nf_app *app = open_config();
    type_letters(app, "offset");
    assert_contains(words_on_screen(app), "Visual offset");
    assert_contains(words_on_screen(app), "Buffer");
    assert_null(strstr(words_on_screen(app), "Scroll speed"));
    type_keys(app, "Down");
    type_letters(app, "-25ms");
    type_keys(app, "Return");
    assert_near(app->settings.current.values[NF_SET_VISUAL_OFFSET], -25, 0);
    assert_string_equal(search(app), "offset");
    assert_true(nf_app_close(app));
}

TEST(keys_change_nothing_while_nothing_matches)
{
    nf_app *app = open_config();
    const nf_settings before = app->settings.current;
    type_text(app, "速");
    type_letters(app, "5");
    type_keys(app, "Right Down Return Left Left");
    assert_contains(words_on_screen(app), "No setting matches");
    assert_memory_equal(&app->settings.current, &before, sizeof before);
    type_keys(app, "Backspace Backspace");
    assert_string_equal(search(app), "");
    assert_contains(words_on_screen(app), "Scroll speed");
    for (int i = 0; i < 40; i++) {
        type_text(app, "速");
    }
    assert_int_equal(strlen(search(app)), 63);
    assert_true(nf_app_close(app));
}

TEST(a_key_that_is_bound_does_not_start_a_search)
{
    nf_app *app = open_config();
    choose_setting(app, "Lane keys");
    type_keys(app, "Return q w e");
    post_key(SDL_SCANCODE_R, SDLK_r, 0, true);
    type_text(app, "r");
    assert_string_equal(app->settings.current.keys[3].names[0][3].text, "R");
    assert_string_equal(search(app), "");
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(tabs_switch_by_key_and_by_click),
        sandboxed(a_search_selects_its_best_match),
        sandboxed(a_search_lists_every_tab_and_a_number_goes_to_the_match),
        sandboxed(keys_change_nothing_while_nothing_matches),
        sandboxed(a_key_that_is_bound_does_not_start_a_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
