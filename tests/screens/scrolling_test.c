// How scroll speed, scroll effects and lane width change the playfield.
#include "support/game.h"
#include "support/sound.h"

#include "screens/play/play_state.h"

#define NOTE_US (3600 * NF_SECOND) // An hour in, so that even a slow test ends first.

static nf_app *play(const char *members, double rate)
{
    write_json("c.json", keep(nf_string_printf("{'audio': 'a.wav', %s}", members)));
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 1, 0.5, 1});
    nf_play_request request = {.path = "c.json", .options = nf_play_options_default()};
    request.options.rate = rate;
    return open_on_a_play(request);
}

static nf_lanes lanes_of(const nf_app *app)
{
    return nf_stage_lanes(&app->ui, &(nf_chart){.keys = 4}, &app->settings.current);
}

// The note's distance from the judge line, `real_ms` before its time. 1 is the top of the screen.
static double distance_to_judge_line(const nf_app *app, double real_ms)
{
    const nf_lanes lanes = lanes_of(app);
    nf_playfield_state scene = nf_play_state_stage(screen_state(app)).scene;
    nf_visible_note seen;
    scene.now_us = NOTE_US - llround(real_ms * NF_MS * scene.play->options.rate);
    assert_int_equal(nf_playfield_notes(&lanes, &scene, &seen, 1), 1);
    return (lanes.judge_y - seen.y) / (lanes.judge_y - app->ui.bounds.y);
}

TEST(scroll_speed_in_milliseconds_is_a_notes_real_time_on_screen)
{
    nf_app *app = play("'notes': [{'time': 3600, 'lane': 0}]", 1.5);
    type_keys(app, "F2");
    assert_contains(words_on_screen(app), "1000 ms on screen · like osu! speed 11.5");
    type_number(app, "2.5");
    assert_contains(words_on_screen(app), "400 ms on screen · like osu! speed 28.7");
    type_keys(app, "shift+Right");
    assert_contains(words_on_screen(app), "398 ms on screen");
    type_number(app, "50"); // Too much for a speed, and too little for milliseconds.
    assert_contains(words_on_screen(app), "398 ms on screen");
    type_number(app, "574");
    assert_contains(words_on_screen(app), "574 ms on screen · like osu! speed 20.0");
    type_keys(app, "Escape");
    assert_near(distance_to_judge_line(app, 574), 1, 0.001);
    assert_near(distance_to_judge_line(app, 0), 0, 1e-9);
    assert_true(nf_app_close(app));
}

TEST(with_scroll_effects_off_a_note_keeps_one_speed)
{
    nf_app *app = play("'scroll': [{'time': 3599.5, 'speed': 0.1}],"
                       "'notes': [{'time': 3600, 'lane': 0}]",
                       1);
    assert_near(distance_to_judge_line(app, 400), 0.04, 1e-6);
    type_keys(app, "F2");
    choose_setting(app, "Scroll effects");
    type_keys(app, "Return Escape");
    assert_near(distance_to_judge_line(app, 400), 0.4, 1e-6);
    assert_near(distance_to_judge_line(app, 800), 0.8, 1e-6);
    assert_true(nf_app_close(app));
}

TEST(the_lanes_can_be_made_wider)
{
    nf_app *app = play("'notes': [{'time': 3600, 'lane': 0}]", 1);
    type_keys(app, "F2");
    choose_setting(app, "Lane width");
    type_number(app, "140");
    type_keys(app, "Escape");
    assert_near(lanes_of(app).area.w, 4 * 140, 0);
    assert_true(nf_app_close(app));
}

// Each is on screen for a tenth of a second, and no frame is drawn until all have gone by.
TEST(notes_that_were_never_drawn_still_count_as_misses)
{
    nf_app *app = play("'notes': [{'time': 0, 'step': 0.1, 'rows': ['xx..', '..xx', 'x..x']}]", 2);
    nf_settings_set(&app->settings.current, NF_SET_SPEED, NF_MAX_SPEED);
    app->clock.manual_us += 4 * NF_SECOND;
    run_to_screen(app, "results");
    assert_contains(words_on_screen(app), "\nMiss\n6\n");
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(scroll_speed_in_milliseconds_is_a_notes_real_time_on_screen),
        sandboxed(with_scroll_effects_off_a_note_keeps_one_speed),
        sandboxed(the_lanes_can_be_made_wider),
        sandboxed(notes_that_were_never_drawn_still_count_as_misses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
