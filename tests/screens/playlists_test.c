// Courses, collections, and replays that are dropped on the game.
#include "support/plays.h"

#include "os/file.h"
#include "screens/play/play_state.h"
#include "screens/select/select_screen.h"

static nf_app *open_select(void)
{
    nf_app *app = open_game();
    nf_app_begin(app, nf_select_screen(app, NULL, 0));
    run_until(app, app->library.catalog && !app->library.scan.is_busy &&
                       app->library.catalog->charts.count > 0);
    nf_app_frame(app);
    return app;
}

static const nf_play *live_play(nf_app *app)
{
    run_to_screen(app, "play");
    return &nf_play_state_player(screen_state(app))->play;
}

// From the course screen and back to it.
static void play_next(nf_app *app, int scatter_ms)
{
    type_keys(app, "Return");
    play_to_results(app, (play_style){.scatter_ms = scatter_ms});
    type_keys(app, "Return");
    run_to_screen(app, "course");
    nf_app_frame(app);
}

TEST(every_bundled_course_has_its_charts_and_a_pass_is_remembered)
{
    nf_app *app = open_select();
    type_keys(app, "ctrl+l");
    for (int step = 1; step <= 6; step++) {
        assert_null(strstr(words_on_screen(app), "Not in the library"));
        type_keys(app, "Down");
    }
    assert_contains(words_on_screen(app), "pass mark 90%");
    type_keys(app, "Home Return");
    play_next(app, 0);
    assert_contains(words_on_screen(app), "2 of 2");
    play_next(app, 0);
    assert_contains(words_on_screen(app), "\nPassed\n");
    assert_true(nf_app_close(app));

    app = open_select();
    type_keys(app, "ctrl+l");
    assert_contains(words_on_screen(app), "Passed, 100.00%\nStep 1");
    assert_true(nf_app_close(app));
}

static nf_app *open_dropped_course(const char *ruleset)
{
    write_json("dan.crs", "#COURSE:Dan;#PASSMARK:99;#SONG:Undertow:Hard;#SONG:Undertow:Easy;");
    nf_app *app = open_select();
    nf_settings_set_text(&app->settings.current, NF_SET_RULESET, ruleset);
    drop_file("dan.crs");
    run_until(app, app->library.imports > 0);
    type_keys(app, "ctrl+l End Return");
    assert_string_equal(screen_name(app), "course");
    return app;
}

TEST(a_course_can_be_failed_in_three_ways)
{
    nf_app *app = open_dropped_course("standard");
    play_next(app, 90);
    play_next(app, 90);
    assert_contains(words_on_screen(app), "Below the pass mark");
    type_keys(app, "Return");
    play_next(app, 900);
    assert_contains(words_on_screen(app), "The life gauge ran out");
    type_keys(app, "Return Return");
    run_to_screen(app, "play");
    type_keys(app, "F5");
    assert_contains(app->toasts.items[0].text, "cannot be restarted");
    type_keys(app, "Escape Up Return");
    run_to_screen(app, "course");
    nf_app_frame(app);
    assert_contains(words_on_screen(app), "A chart was not finished");
    type_keys(app, "Escape");
    assert_null(strstr(words_on_screen(app), "Passed"));
    assert_true(nf_app_close(app));
}

TEST(life_is_carried_from_one_chart_to_the_next)
{
    static const char *const rulesets[] = {"standard", "beatoraja"};
    for (size_t i = 0; i < NF_COUNT(rulesets); i++) {
        nf_app *app = open_dropped_course(rulesets[i]);
        type_keys(app, "Return");
        assert_near(live_play(app)->options.rules.initial_life, 1, 0);
        nf_player *player = &((nf_play_state *)screen_state(app))->session.players.items[0];
        nf_inputs inputs =
            inputs_in_style(player->play.chart, &player->play.options, (play_style){0});
        inputs.count -= 8; // The last notes are missed.
        nf_play_feed(&player->play, &inputs, 0, NF_FOREVER);
        nf_play_advance(&player->play, NF_FOREVER);
        free(inputs.items);
        const double life = nf_score_life(&player->play.score, &player->play.options.rules);
        assert_true(life > 0.1 && life < 0.99);
        player->summary.last_us = -10 * NF_SECOND;
        run_to_screen(app, "results");
        type_keys(app, "Return Return");
        assert_near(live_play(app)->options.rules.initial_life, life, 1e-6);
        assert_true(nf_app_close(app));
    }
}

TEST(a_collection_is_made_played_through_and_deleted)
{
    nf_app *app = open_select();
    type_keys(app, "ctrl+l ctrl+n");
    type_text(app, "Warm \"up\"");
    type_keys(app, "Return Escape Down ctrl+l Space");
    assert_contains(words_on_screen(app), "2 charts · has the chosen chart");
    type_keys(app, "ctrl+f");
    nf_app_frame(app);
    assert_contains(words_on_screen(app), "\n2 songs\n");
    assert_true(nf_app_close(app));

    app = open_select();
    type_keys(app, "ctrl+l Return");
    play_next(app, 900); // With no gauge, it goes on.
    play_next(app, 0);
    assert_contains(words_on_screen(app), "\nFinished\n");
    type_keys(app, "Escape Right Right");
    assert_contains(words_on_screen(app), "one gauge, pass mark 75%");
    type_keys(app, "Delete Return");
    assert_contains(words_on_screen(app), "2 charts");
    type_keys(app, "Delete Down Return");
    assert_contains(words_on_screen(app), "Nothing here yet");
    assert_true(nf_app_close(app));
}

TEST(an_exported_replay_opens_on_another_copy_and_can_be_raced)
{
    nf_app *app = open_select();
    type_keys(app, "ctrl+p F2");
    type_text(app, "Ren");
    type_keys(app, "Return Escape Return");
    play_to_results(app, (play_style){.scatter_ms = 100});
    type_keys(app, "F7");
    assert_true(nf_app_close(app));
    assert_int_equal(rename("home", "theirs"), 0);
    nf_strings names = {0};
    assert_true(nf_folder_list("theirs/replays", &names, NULL));

    app = open_select();
    drop_file(keep(nf_string_printf("theirs/replays/%s", names.items[0])));
    nf_strings_free(&names);
    run_to_screen(app, "results");
    assert_contains(words_on_screen(app), "Played by Ren");
    type_keys(app, "F5");
    run_to_screen(app, "play");
    nf_app_frame(app);
    assert_contains(words_on_screen(app), "Against Ren");
    assert_int_equal(nf_score_service_all(app->scores)->count, 0);
    play_to_results(app, (play_style){0});
    assert_contains(words_on_screen(app), "Won by ");
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(every_bundled_course_has_its_charts_and_a_pass_is_remembered),
        sandboxed(a_course_can_be_failed_in_three_ways),
        sandboxed(life_is_carried_from_one_chart_to_the_next),
        sandboxed(a_collection_is_made_played_through_and_deleted),
        sandboxed(an_exported_replay_opens_on_another_copy_and_can_be_raced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
