// Suggested song offsets, practice loops and the pacemaker.
#include "support/game.h"
#include "support/player_data.h"
#include "support/sound.h"

#include "judge/autoplay.h"
#include "screens/play/play_state.h"
#include "screens/play/practice.h"

#include <SDL.h>

// The notes begin an hour in, so that none goes by however slowly a test runs.
#define FIRST_US (3600 * NF_SECOND)

// Two notes a second, for a minute.
static void write_song(const char *path, const char *title)
{
    nf_text chart = {0};
    nf_text_printf(&chart, "{'title': '%s', 'audio': 'a.wav', 'notes': [", title);
    for (int i = 0; i < 120; i++) {
        nf_text_printf(&chart, "{'time': %g, 'lane': %d},", nf_seconds(FIRST_US) + i / 2.0, i % 4);
    }
    nf_text_add(&chart, "]}");
    write_json(path, keep(chart.items));
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 1, 0.5, 1});
}

static nf_app *play_at(const char *path, double rate)
{
    nf_play_request request = {.path = path, .options = nf_play_options_default()};
    request.options.rate = rate;
    return open_on_a_play(request);
}

// Hits every note `late_ms` of song time late, except eight from `first_missed` on.
static void play_to_results(nf_app *app, int late_ms, int first_missed)
{
    nf_session *session = &((nf_play_state *)screen_state(app))->session;
    for (int i = 0; i < 120; i++) {
        const int64_t at_us = FIRST_US + i * NF_SECOND / 2 + late_ms * NF_MS;
        if (i < first_missed || i >= first_missed + 8) {
            nf_play_key(&session->players.items[0].play, (nf_input){at_us, (uint8_t)(i % 4), true});
            nf_play_key(&session->players.items[0].play,
                        (nf_input){at_us + NF_MS, (uint8_t)(i % 4), false});
        }
    }
    // Moves the music, and so the song clock, past the last note.
    const nf_track_spec later = {.from_us = FIRST_US + 70 * NF_SECOND, .rate = 1};
    nf_mixer_play(app->sound.mixer, nf_music_stream_create(&later, NULL));
    run_to_screen(app, "results");
}

static void go_to_play(nf_app *app, const char *keys)
{
    type_keys(app, keys);
    run_to_screen(app, "play");
}

static double song_offset_ms(const nf_app *app)
{
    return app->settings.current.values[NF_SET_SONG_OFFSET];
}

TEST(a_late_play_suggests_an_offset_that_is_kept_for_that_song_alone)
{
    write_song("c.json", "Late");
    write_song("other.json", "Other");
    nf_app *app = play_at("c.json", 1.5);
    play_to_results(app, 60, 120);
    assert_contains(words_on_screen(app), "Offset this song by +60 ms"); // Song time: 40 ms real.
    type_keys(app, "F9 F9");
    assert_near(song_offset_ms(app), 60, 0);
    go_to_play(app, "F5");
    play_to_results(app, -15, 120);
    type_keys(app, "F9");
    go_to_play(app, "F5");
    play_to_results(app, 1, 120);
    assert_null(strstr(words_on_screen(app), "Offset this song"));
    assert_true(nf_app_close(app));

    app = play_at("other.json", 1);
    assert_near(song_offset_ms(app), 0, 0);
    assert_true(nf_app_close(app));
    app = play_at("c.json", 1);
    assert_near(song_offset_ms(app), 45, 0);
    assert_true(nf_app_close(app));
}

TEST(a_song_offset_can_be_a_whole_second_either_way)
{
    write_song("c.json", "Far out");
    nf_app *app = play_at("c.json", 1);
    type_keys(app, "F2");
    choose_setting(app, "This song's offset");
    type_number(app, "1000");
    assert_near(song_offset_ms(app), 1000, 0);
    type_number(app, "-1000");
    assert_true(nf_app_close(app));
    app = play_at("c.json", 1);
    assert_near(song_offset_ms(app), -1000, 0);
    assert_true(nf_app_close(app));
}

// Checks the loop's range, in seconds from the first note, and then returns to the results.
static void assert_looping(nf_app *app, double from, double until)
{
    run_to_screen(app, "play");
    const nf_play_state *screen = screen_state(app);
    assert_true(screen->loaded->request.is_practice);
    assert_near(nf_seconds(screen->session.players.items[0].play.options.start_us - FIRST_US), from,
                0.5);
    assert_near(nf_seconds(screen->session.players.items[0].play.options.end_us - FIRST_US), until,
                0.5);
    type_keys(app, "Escape Backspace");
    assert_string_equal(screen_name(app), "results");
}

// Finds the graph as the tallest clickable area.
static void click_the_graph(nf_app *app, float along)
{
    nf_rect graph = {0};
    words_on_screen(app);
    for (int i = 0; i < app->ui.area_count; i++) {
        graph = app->ui.areas[i].area.h > graph.h ? app->ui.areas[i].area : graph;
    }
    click_at(app, graph.x + graph.w * along, graph.y + graph.h / 2);
}

TEST(the_results_start_a_practice_loop_on_the_worst_or_a_clicked_passage)
{
    write_song("c.json", "Stumble");
    nf_app *app = play_at("c.json", 1);
    play_to_results(app, 0, 80); // From 40 to 43.5 seconds.
    type_keys(app, "F8");
    assert_looping(app, 36, 44);
    click_the_graph(app, 0.25F);
    assert_looping(app, 11, 19);
    click_the_graph(app, 0.01F);
    assert_looping(app, 0, 8);
    click_the_graph(app, 0.99F);
    assert_looping(app, 51.5, 59.5);
    assert_int_equal(stored_plays(NULL).count, 1);
    assert_true(nf_app_close(app));
}

// Plays the screen's loaded track on a simulated device. The only keysound is at one second,
// and its click is 0.1 s into it.
static void assert_keysound_is_in_time(const nf_app *app, double rate)
{
    const nf_play_state *screen = screen_state(app);
    assert_true(screen->loaded->request.is_practice);
    assert_near(screen->session.players.items[0].play.options.rate, rate, 1e-9);
    assert_int_equal(screen->session.players.items[0].play.options.end_us, 1500 * NF_MS);
    fake_device r = fake_device_open();
    fake_device_play(&r, nf_loaded_track(screen->loaded));
    fake_device_run(&r, 2);
    assert_int_equal(r.clicks.count, 1);
    assert_near(nf_seconds(nf_mixer_song_time(r.mixer, nf_us(r.clicks.items[0]))), 1.1, 0.001);
    fake_device_close(&r);
}

static bool is_at_rate(const nf_app *app, double rate)
{
    return strcmp(screen_name(app), "play") == 0 &&
           ((const nf_play_state *)screen_state(app))->session.players.items[0].play.options.rate ==
               rate;
}

TEST(keysounds_follow_the_rate_when_a_key_or_a_clean_lap_changes_it)
{
    write_clicks((click_track){"k.wav", WAV_16, 48000, 2, 0.2, 0.1, 1});
    write_json("c.json", "{'sounds': ['k.wav'], 'notes': [{'time': 1, 'lane': 0}],"
                         "'cues': [{'time': 1, 'lane': 0, 'sound': 0}]}");
    nf_play_request request = {.path = "c.json",
                               .options = nf_play_options_default(),
                               .is_practice = true,
                               .autoplay = true};
    request.options.start_us = 500 * NF_MS;
    request.options.end_us = 1500 * NF_MS;
    nf_app *app = open_on_a_play(request);
    go_to_play(app, "PageDown");
    assert_keysound_is_in_time(app, 0.95);
    go_to_play(app, "PageDown");
    assert_keysound_is_in_time(app, 0.9);
    type_keys(app, "F8");
    run_until(app, is_at_rate(app, 0.95));
    assert_keysound_is_in_time(app, 0.95);
    assert_contains(words_on_screen(app), " at 0.9×"); // Earlier laps are still listed.
    assert_true(nf_app_close(app));
}

TEST(the_pacemaker_compares_with_the_best_play_at_the_same_note)
{
    nf_problems problems = {0};
    nf_play_options options = nf_play_options_default();
    nf_chart chart =
        chart_from("'notes': [{'time': 1, 'step': 1, 'rows': ['x...', 'x...', 'x...']}]");
    nf_input best[] = {{1040000, 0, true}, {3000000, 0, true}}; // A great, a miss and a perfect.
    for (size_t presses = 3; presses-- > 0;) {
        nf_play past = nf_play_replay(&chart, &options, &(nf_inputs){best, presses, 0});
        assert_true(store_play(&past, 1, &problems));
        nf_play_free(&past);
    }
    nf_play now = nf_play_start(&chart, &options);
    nf_score_service *scores = nf_score_service_open("home");
    nf_pacemaker pacemaker;
    nf_pacemaker_start(&pacemaker, scores);
    for (int tries = 0; !pacemaker.play.judge; tries++) {
        pause_or_give_up(tries, "the pacemaker");
        nf_score_service_update(scores, (nf_score_conditions){.player = ""}, &problems);
        assert_true(isnan(nf_pacemaker_lead(&pacemaker, &now, &problems)));
    }
    static const double leads[] = {20, 60, 40};
    for (int note = 0; note < 3; note++) {
        nf_play_key(&now, (nf_input){(note + 1) * NF_SECOND, 0, true});
        assert_near(nf_pacemaker_lead(&pacemaker, &now, &problems), leads[note], 1e-9);
    }
    nf_pacemaker_free(&pacemaker);
    nf_play_free(&now);
    nf_chart_free(&chart);
    nf_score_service_close(scores, &problems);
}

TEST(a_lap_judges_only_its_loop_and_a_clean_one_raises_the_rate)
{
    nf_chart chart =
        chart_from("'notes': [{'time': 1, 'step': 1, 'rows': ['x...', 'x...', 'x...', 'x...']}]");
    nf_play_options options = nf_play_options_default();
    options.start_us = 2 * NF_SECOND;
    options.end_us = 4 * NF_SECOND;
    nf_practice practice = {.climbs = true};
    nf_inputs inputs = nf_autoplay(&chart, &options);
    for (int lap = 0; lap < 3; lap++) {
        nf_play play = nf_play_replay(&chart, &options, lap == 1 ? &(nf_inputs){0} : &inputs);
        assert_int_equal(play.score.judgements, 2);
        nf_practice_end_lap(&practice, &play, &options);
        nf_play_free(&play);
    }
    assert_near(options.rate, 1.1, 0);
    assert_near(practice.recent[1].accuracy, 0, 0);
    free(inputs.items);
    nf_chart_free(&chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_late_play_suggests_an_offset_that_is_kept_for_that_song_alone),
        sandboxed(a_song_offset_can_be_a_whole_second_either_way),
        sandboxed(the_results_start_a_practice_loop_on_the_worst_or_a_clicked_passage),
        sandboxed(keysounds_follow_the_rate_when_a_key_or_a_clean_lap_changes_it),
        sandboxed(the_pacemaker_compares_with_the_best_play_at_the_same_note),
        cmocka_unit_test(a_lap_judges_only_its_loop_and_a_clean_one_raises_the_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
