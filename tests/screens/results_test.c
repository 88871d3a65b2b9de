// The results screen: comparison with the personal best, and saving the score.
#include "support/game.h"
#include "support/player_data.h"
#include "support/plays.h"

#include "chart/modifiers.h"
#include "screens/play/play_state.h"
#include "support/sound.h"
#include <sqlite3.h>

// Plays the whole song in an instant, with each key out by up to `scatter_ms`.
static const char *results_of(int scatter_ms, unsigned modifiers)
{
    nf_play_request request = {.path = NF_PROJECT "/charts/pixel-rapids.json",
                               .chart = "3",
                               .options = nf_play_options_default()};
    request.options.modifiers = modifiers;
    nf_app *app = open_on_a_play(request);
    play_to_results(app, (play_style){.scatter_ms = scatter_ms});
    const char *words = words_on_screen(app);
    assert_true(nf_app_close(app));
    return words;
}

TEST(a_play_is_compared_with_the_personal_best)
{
    assert_null(strstr(results_of(200, 0), " best"));
    assert_contains(results_of(60, 0), "New best, up from ");
    assert_contains(results_of(90, 0), "Your best is ");
    assert_contains(results_of(0, 0), "FULL COMBO  ·  NEW BEST");
    assert_contains(results_of(900, 0), "\nFailed\n"); // The lamp, though the gauge was off.
    assert_contains(results_of(900, NF_LIFE_GAUGE), "Failed: the life gauge ran out");
}

TEST(a_locked_scores_db_does_not_block_frames_and_the_play_is_saved_later)
{
    write_json("c.json", "{'notes': [{'time': 1, 'lane': 0}], 'audio': 'a.wav'}");
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 2, 1, 1});
    nf_app *app =
        start_play(open_game_in_real_time(),
                   (nf_play_request){.path = "c.json", .options = nf_play_options_default()});
    sqlite3 *other;
    run_until(app, nf_score_service_generation(app->scores) > 0);
    assert_int_equal(sqlite3_open("home/scores.db", &other), SQLITE_OK);
    assert_int_equal(sqlite3_exec(other, "BEGIN EXCLUSIVE", NULL, NULL, NULL), SQLITE_OK);
    nf_session *session = &((nf_play_state *)screen_state(app))->session;
    nf_play_advance(&session->players.items[0].play, NF_FOREVER);
    session->is_aborted = true;
    run_to_screen(app, "results");
    nf_app_frame(app);
    assert_false(nf_score_service_is_current(app->scores));

    assert_int_equal(sqlite3_close(other), SQLITE_OK);
    assert_true(nf_app_close(app));
    assert_int_equal(stored_plays(NULL).count, 1);
}

TEST(dropouts_are_reported_and_a_larger_buffer_keeps_the_calibration)
{
    write_json("home/settings.json", "{'audio_offset_ms': 20}");
    store_offset("device:Headphones", 100, NULL);
    nf_app *app = open_on_a_play((nf_play_request){.path = NF_PROJECT "/charts/example.json",
                                                   .options = nf_play_options_default()});
    nf_play_state *play = screen_state(app);
    play->dropouts_before -= 3;
    nf_play_advance(&play->session.players.items[0].play, NF_FOREVER);
    play->session.is_aborted = true;
    run_to_screen(app, "results");
    assert_contains(words_on_screen(app), "dropped out 3 times");
    assert_contains(words_on_screen(app), "Raise the buffer to 1024");
    type_keys(app, "F10 F10");
    assert_near(app->settings.current.values[NF_SET_AUDIO_BUFFER], 1024, 0);
    assert_near(app->settings.current.values[NF_SET_AUDIO_OFFSET], 30.7, 1e-9); // 512 frames later.
    assert_true(nf_app_close(app));
    assert_near(stored_offset("device:Headphones", NULL), 110.67, 0.01);
}

TEST(results_say_that_a_play_is_not_saved_for_as_long_as_it_is_not)
{
    write_json("c.json", "{'notes': [{'time': 1, 'lane': 0}], 'audio': 'a.wav'}");
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 2, 1, 1});
    nf_app *app =
        open_on_a_play((nf_play_request){.path = "c.json", .options = nf_play_options_default()});
    run_until(app, nf_score_service_generation(app->scores) == 2);
    execute_sql("home/scores.db", "CREATE TRIGGER refuse BEFORE INSERT ON plays BEGIN "
                                  "SELECT raise(ABORT, 'no room'); END");
    run_to_screen(app, "results");
    for (int frame = 0; frame < 3; frame++) {
        nf_app_frame(app);
    }
    assert_contains(words_on_screen(app), "free some room before you quit, and it will be saved.");
    execute_sql("home/scores.db", "DROP TRIGGER refuse");
    assert_true(nf_app_close(app));
    assert_int_equal(stored_plays(NULL).count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_play_is_compared_with_the_personal_best),
        sandboxed(a_locked_scores_db_does_not_block_frames_and_the_play_is_saved_later),
        sandboxed(dropouts_are_reported_and_a_larger_buffer_keeps_the_calibration),
        sandboxed(results_say_that_a_play_is_not_saved_for_as_long_as_it_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
