// Draws every screen with very long titles at four window sizes. Checks for truncated, off-screen
// or overlapping text, and compares each screen with its reference image.
#include "support/layout.h"
#include "support/plays.h"
#include "support/screenshot.h"
#include "support/sound.h"

#include "platform/audio/low_latency_output.h"
#include "screens/select/select_screen.h"

#include <SDL.h>

static void open_and_check(nf_app *app, const char *keys, const char *screen, const char *name,
                           nf_rect changing)
{
    type_keys(app, keys);
    run_to_screen(app, screen);
    check_layout(app, name, changing);
}

static nf_app *open_on_a_song(int keys, int first_second)
{
    write_json("Pack/Song/c.json",
               keep(nf_string_printf(
                   "{'title': '" LONG_NAME "', 'artist': '" LONG_NAME "', 'author': '" LONG_NAME
                   "', 'difficulty': '" LONG_NAME
                   "', 'audio': 'a.wav', 'bpm': 120, 'offset': %d, 'keys': %d, 'notes': ["
                   "{'beat': 0, 'lane': 0}, {'beat': 0.05, 'lane': 0}, {'beat': 0.5, 'lane': 1, "
                   "'length': 0.5}]}",
                   first_second, keys)));
    write_clicks((click_track){"Pack/Song/a.wav", WAV_16, 8000, 1, 3, 0.5, 0.5});
    nf_app *app = open_game();
    app->settings.current.values[NF_SET_REDUCE_MOTION] = true;
    nf_app_begin(app, nf_select_screen(app, (char *[]){"Pack"}, 1));
    run_until(app, strstr(app->toasts.items[0].text, "is in the library") &&
                       app->needs.activity == NF_IDLE);
    return app;
}

TEST(the_menus)
{
    nf_app *app = open_on_a_song(4, 0);
    check_layout(app, "select", NOTHING);
    open_and_check(app, "F10", "history", "no-scores", NOTHING);
    open_and_check(app, "Escape F9", "library", "library",
                   (nf_rect){140, 100, 1100, 200}); // Its paths.
    open_and_check(app, "Escape F12", "calibration", "calibration", NOTHING);
    open_and_check(app, "Escape F2", "config", "config",
                   (nf_rect){790, 0, 490, 720}); // Its preview.
    for (int tab = 2; tab <= 7; tab++) {
        type_keys(app, "Tab");
        // On Windows the sound tab has one more setting than its reference.
        const float left = tab == 6 && nf_low_latency_output_exists() ? 0 : 790;
        check_layout(app, keep(nf_string_printf("config-%d", tab)),
                     (nf_rect){left, 0, 1280 - left, 720});
    }
    type_text(app, "hit");
    check_layout(app, "config-search", (nf_rect){790, 0, 490, 720});
    type_text(app, " nothing");
    check_layout(app, "config-no-match", (nf_rect){790, 0, 490, 720});
    type_keys(app, "Escape Escape");
    type_text(app, "no such song");
    check_layout(app, "no-match", NOTHING);
    assert_true(nf_app_close(app));
}

TEST(a_play_and_its_results)
{
    nf_app *app = open_on_a_song(4, 0);
    app->settings.current.values[NF_SET_MIRROR] = app->settings.current.values[NF_SET_NO_MINES] =
        true;
    open_and_check(app, "Return", "results", "results", NOTHING);
    open_and_check(app, "Return F10", "history", "scores",
                   (nf_rect){1040, 116, 200, 54}); // The date.
    assert_true(nf_app_close(app));
}

TEST(playing_on_few_lanes_and_on_many)
{
    for (int keys = 4; keys <= NF_MAX_KEYS; keys += NF_MAX_KEYS - 4) {
        nf_app *app = open_on_a_song(keys, 3600);
        const nf_rect clock = {130, 100, 80, 40};
        open_and_check(app, "Return", "play", keep(nf_string_printf("play-%d", keys)), clock);
        open_and_check(app, "Escape", "play", keep(nf_string_printf("pause-%d", keys)), clock);
        open_and_check(app, "Backspace F1", "play", keep(nf_string_printf("practice-%d", keys)),
                       (nf_rect){180, 0, 920, 100});
        assert_true(nf_app_close(app));
    }
}

TEST(a_rulesets_own_figures)
{
    nf_app *app = open_on_a_song(NF_MAX_KEYS, 3600);
    snprintf(app->settings.current.ruleset, sizeof app->settings.current.ruleset, "osu-stable");
    open_and_check(app, "Return", "play", "play-figures", (nf_rect){130, 100, 80, 40});
    assert_contains(words_on_screen(app), "\nScore\n0\nRatio\n–\n");
    assert_true(nf_app_close(app));
}

TEST(results_with_a_rulesets_own_figures)
{
    nf_app *app = open_on_a_song(4, 0);
    snprintf(app->settings.current.ruleset, sizeof app->settings.current.ruleset, "etterna-j4");
    open_and_check(app, "Return", "results", "results-figures", NOTHING);
    assert_contains(words_on_screen(app), "\nGrade\nD\nMA\n–\nPA\n–\n");
    assert_true(nf_app_close(app));
}

TEST(a_play_on_a_bms_gauge)
{
    nf_app *app = open_on_a_song(8, 2);
    nf_settings_set_text(&app->settings.current, NF_SET_RULESET, "beatoraja");
    nf_settings_set(&app->settings.current, NF_SET_GAUGE, NF_GAUGE_ASSIST_EASY);
    open_and_check(app, "Return", "play", "play-gauge", NOTHING);
    run_to_screen(app, "results");
    check_layout(app, "results-gauge", NOTHING);
    assert_contains(words_on_screen(app), "\nFailed\n");
    assert_contains(words_on_screen(app), "Gauge 11% · 0 empty poors");
    assert_true(nf_app_close(app));
}

TEST(progress_and_the_profile)
{
    static const char *const songs[] = {"paper-lanterns.json", "neon-causeway.json",
                                        "clockwork-carnival.json", "pixel-rapids.json",
                                        "undertow.json"};
    for (int i = 0; i < 15; i++) {
        const play_style style = {20 + 9 * i, .late_ms = 3 * i, .late_lanes = 1};
        store_bundled_play(songs[i % 5], 1 + i / 5, nf_play_options_default(), style,
                           1700000000 + INT64_C(400000) * i);
    }
    nf_app *app = open_on_a_song(4, 0);
    run_until(app, !nf_score_service_is_busy(app->scores));
    open_and_check(app, "Home Right ctrl+Right", "select", "select-progress", NOTHING);
    open_and_check(app, "ctrl+m", "select", "select-modifiers", NOTHING);
    open_and_check(app, "Escape ctrl+p", "profile", "profile",
                   (nf_rect){30, 300, 560, 60}); // Dates.
    open_and_check(app, "Right", "profile", "profile-training", NOTHING);
    type_keys(app, "Return Return"); // The first suggestion.
    play_to_results(app, (play_style){.scatter_ms = 40});
    run_until(app, !nf_score_service_is_busy(app->scores));
    check_layout(app, "results-rating", NOTHING);
    assert_contains(words_on_screen(app), "Your rating ");
    assert_true(nf_app_close(app));
}

TEST(courses_and_collections)
{
    nf_app *app = open_on_a_song(4, 0);
    open_and_check(app, "ctrl+l Down", "playlists", "courses", NOTHING);
    open_and_check(app, "Return", "course", "course", NOTHING);
    open_and_check(app, "Escape Tab", "playlists", "no-collections", NOTHING);
    type_keys(app, "ctrl+n");
    type_text(app, "Warm-up");
    open_and_check(app, "Return Right", "playlists", "collections", NOTHING);
    assert_true(nf_app_close(app));
}

TEST(the_editor)
{
    nf_app *app = open_on_a_song(7, 0);
    type_keys(app, "ctrl+e");
    run_until(app, strcmp(screen_name(app), "editor") == 0 && app->needs.activity == NF_IDLE);
    check_layout(app, "editor", NOTHING);
    open_and_check(app, "F1", "editor", "editor-help", NOTHING);
    open_and_check(app, "Tab", "editor", "editor-help-timing", NOTHING);
    open_and_check(app, "F1 F9", "editor", "editor-warnings", NOTHING);
    open_and_check(app, "alt+Left", "editor", "editor-chart", NOTHING);
    open_and_check(app, "alt+Left alt+Left", "editor", "editor-timing", NOTHING);
    open_and_check(app, "u", "editor", "editor-typing", NOTHING);
    open_and_check(app, "Escape ctrl+e", "editor", "editor-export", NOTHING);
    open_and_check(app, "Escape l Escape", "editor", "editor-question", NOTHING);
    assert_true(nf_app_close(app));
}

TEST(side_by_side)
{
    nf_app *app = open_on_a_song(10, 0);
    open_and_check(app, "ctrl+t Down Down Down", "side-by-side", "side-by-side", NOTHING);
    open_and_check(app, "Tab Home Right Right Return", "side-by-side-play", "side-by-side-play",
                   NOTHING);
    run_to_screen(app, "side-by-side-results");
    run_until(app, app->needs.activity == NF_IDLE);
    check_layout(app, "side-by-side-results", NOTHING);
    assert_true(nf_app_close(app));
}

TEST(arranging)
{
    nf_app *app = open_on_a_song(4, 0);
    type_keys(app, "F2");
    open_and_check(app, "F6 Tab Tab", "arrange", "arrange",
                   (nf_rect){200, 0, 1080, 720}); // Its preview.
    assert_true(nf_app_close(app));
}

TEST(the_shortcuts)
{
    nf_app *app = open_on_a_song(4, 0);
    type_keys(app, "F2");
    open_shortcuts(app);
    check_layout(app, "shortcuts", NOTHING);
    open_and_check(app, "Return", "shortcuts", "shortcuts-waiting", NOTHING);
    // F6 is taken from five actions, which makes one of the longest messages.
    open_and_check(app, "F6", "shortcuts", "shortcuts-taken", NOTHING);
    for (nf_action action = 1; action < NF_ACTIONS; action += 9) { // Every label fits.
        type_keys(app, "PageDown");
        assert_string_equal(layout_faults(app), "");
    }
    open_and_check(app, "Return", "shortcuts", "shortcuts-reset", NOTHING);
    assert_true(nf_app_close(app));
}

// Gives each action a very long key combo as its first binding, which is the one that hints show.
static void bind_long_keys(nf_app *app)
{
    static const nf_key_combo keys[] = {NF_KEY_BACKSPACE, NF_KEY_PAGE_DOWN, NF_KEY_F(12)};
    for (nf_action action = 1; action < NF_ACTIONS; action++) {
        nf_key_combo *combos = app->settings.current.shortcuts.combos[action];
        memmove(combos + 1, combos, (NF_MAX_COMBOS - 1) * sizeof *combos);
        const size_t pick = strlen(nf_action_describe(action)->name);
        combos[0] = NF_CTRL | NF_ALT | (pick % 2 ? NF_SHIFT : 0) | keys[pick % NF_COUNT(keys)];
    }
}

TEST(hints_with_long_keys)
{
    nf_app *app = open_on_a_song(7, 0);
    bind_long_keys(app);
    open_and_check(app, "Left", "select", "long-keys-select", NOTHING);
    open_and_check(app, "F2", "config", "long-keys-config", (nf_rect){790, 0, 490, 720});
    open_shortcuts(app);
    open_and_check(app, "Tab", "shortcuts", "long-keys-shortcuts", NOTHING);
    open_and_check(app, "Escape Escape Return", "results", "long-keys-results", NOTHING);
    type_keys(app, "Return F1");
    run_to_screen(app, "play");
    open_and_check(app, "Escape", "play", "long-keys-pause", (nf_rect){0, 0, 1280, 160});
    type_keys(app, "Backspace ctrl+e");
    run_until(app, strcmp(screen_name(app), "editor") == 0 && app->needs.activity == NF_IDLE);
    check_layout(app, "long-keys-editor", NOTHING);
    open_and_check(app, "F1", "editor", "long-keys-editor-help", NOTHING);
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(the_menus),
        sandboxed(a_play_and_its_results),
        sandboxed(playing_on_few_lanes_and_on_many),
        sandboxed(a_rulesets_own_figures),
        sandboxed(results_with_a_rulesets_own_figures),
        sandboxed(a_play_on_a_bms_gauge),
        sandboxed(progress_and_the_profile),
        sandboxed(courses_and_collections),
        sandboxed(the_editor),
        sandboxed(side_by_side),
        sandboxed(arranging),
        sandboxed(the_shortcuts),
        sandboxed(hints_with_long_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
