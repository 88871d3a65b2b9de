// Charts with a scratch lane: their keys, and the side that it is on.
#include "support/game.h"
#include "support/sound.h"

#include "screens/config/config_screen.h"
#include "screens/play/play_state.h"

static const char *first_key(const nf_app *app, uint32_t scratch_lanes)
{
    return app->settings.current.keys[nf_key_layout_for(8, scratch_lanes)].names[0][0].text;
}

static void bind_keys(nf_app *app, const char *keys)
{
    choose_setting(app, "Lane keys");
    type_keys(app, "Return");
    type_keys(app, keys);
}

TEST(binding_keys_changes_the_layout_that_plays_the_chosen_chart)
{
    nf_app *app = open_game();
    nf_app_begin(app, nf_config_screen(app, &(nf_chart){.keys = 8, .scratch_lanes = 1}));
    bind_keys(app, "Q W E R T Y U I");
    assert_contains(words_on_screen(app), "7+1, scratch left");
    assert_string_equal(first_key(app, 1), "Q");
    assert_string_equal(first_key(app, 0), "A");
    assert_string_equal(first_key(app, 1 << 7), "S");

    choose_setting(app, "Scratch side");
    type_keys(app, "Right Right");
    bind_keys(app, "Z X C V B N M P");
    assert_contains(words_on_screen(app), "7+1, scratch right");
    assert_string_equal(first_key(app, 1), "Q");
    assert_string_equal(first_key(app, 0), "A");
    assert_string_equal(first_key(app, 1 << 7), "Z");
    assert_true(nf_app_close(app));
}

static void assert_side(nf_scratch_side side, int scratch, const char *keys, int leftmost)
{
    write_json("c.json",
               keep(nf_string_printf("{'audio': 'a.wav', 'keys': 8, 'scratch_lanes': [%d],"
                                     " 'notes': [{'time': 1.5, 'lane': 3}]}",
                                     scratch)));
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 3, 1, 1});
    nf_app *app = open_game();
    nf_settings_set(&app->settings.current, NF_SET_SCRATCH_SIDE, side);
    start_play(app, (nf_play_request){.path = "c.json", .options = nf_play_options_default()});
    const nf_play *play = &nf_play_state_player(screen_state(app))->play;
    assert_int_equal(play->chart->notes.items->lane, 3);
    const nf_lanes lanes = nf_stage_lanes(&app->ui, play->chart, &app->settings.current);
    run_until(app, nf_mixer_song_time(app->sound.mixer, nf_app_now(app)) > 0);
    type_keys(app, keys); // From left to right.
    assert_int_equal(play->inputs.count, 16);
    for (size_t column = 0; column < 8; column++) {
        const int lane = play->inputs.items[2 * column].lane;
        assert_int_equal(lane, (leftmost + column) % 8);
        assert_near(nf_lanes_x(&lanes, lane),
                    lanes.area.x + ((double)column + 0.5) * lanes.lane_width, 0.01);
    }
    run_to_screen(app, "results");
    assert_contains(words_on_screen(app), "7+1");
    assert_true(nf_app_close(app));
}

TEST(the_scratch_side_moves_the_picture_and_the_keys_but_not_the_lanes)
{
    assert_side(NF_SCRATCH_AS_CHARTED, 0, "A S D F Space J K L", 0);
    assert_side(NF_SCRATCH_RIGHT, 0, "S D F Space J K L ;", 1);
    assert_side(NF_SCRATCH_LEFT, 7, "A S D F Space J K L", 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(binding_keys_changes_the_layout_that_plays_the_chosen_chart),
        sandboxed(the_scratch_side_moves_the_picture_and_the_keys_but_not_the_lanes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
