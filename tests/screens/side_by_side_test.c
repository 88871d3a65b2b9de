// Two players on one machine: setting up, keys and pads, profiles, replays and results.
#include "support/game.h"
#include "support/online.h"
#include "support/player_data.h"
#include "support/plays.h"
#include "support/sound.h"

#include "chart/modifiers.h"
#include "formats/replay/replay.h"
#include "screens/select/select_screen.h"
#include "screens/versus/duel_play.h"
#include "screens/versus/setup.h"
#include "screens/versus/side_keys.h"

#include <SDL.h>

// A note every tenth of a second, lane after lane.
static const char *chart_text(const char *difficulty, int keys, int notes)
{
    nf_text chart = {0};
    nf_text_printf(&chart, "{'difficulty': '%s', 'keys': %d, 'notes': [", difficulty, keys);
    for (int i = 0; i < notes; i++) {
        nf_text_printf(&chart, "{'time': %d.%d, 'lane': %d},", 1 + i / 10, i % 10, i % keys);
    }
    nf_text_add(&chart, "]}");
    return keep(chart.items);
}

static nf_app *open_setup(void)
{
    if (!exists("Pack")) {
        write_json("Pack/Song/c.json",
                   keep(nf_string_printf("{'title': 'Test', 'audio': 'a.wav', 'charts': [%s, %s]}",
                                         chart_text("Easy", 4, 20), chart_text("Hard", 7, 50))));
        write_clicks((click_track){"Pack/Song/a.wav", WAV_16, 8000, 1, 7, 1, 1});
    }
    nf_app *app = open_game();
    nf_app_begin(app, nf_select_screen(app, (char *[]){"Pack"}, 1));
    run_until(app, app->library.catalog && app->library.catalog->charts.count > 1 &&
                       app->needs.activity == NF_IDLE);
    type_keys(app, "ctrl+t");
    run_to_screen(app, "side-by-side");
    return app;
}

static nf_versus *versus_of(const nf_app *app)
{
    return &((nf_setup *)app->screens.items[1].state)->versus;
}

static const nf_play *play_of(const nf_app *app, int side)
{
    return &((nf_duel_screen *)screen_state(app))->session.players.items[side].play;
}

static void choose_row(nf_app *app, int side, int row)
{
    const nf_setup *setup = screen_state(app);
    type_keys(app, setup->side == side ? "Home" : "Tab Home");
    run_until(app, nf_setup_selected(setup) == row || (type_keys(app, "Down"), false));
}

static void change(nf_app *app, int side, int row, const char *keys)
{
    choose_row(app, side, row);
    type_keys(app, keys);
}

static void start_song(nf_app *app)
{
    change(app, 0, NF_ROW_CHART, "Return");
    run_to_screen(app, "side-by-side-play");
}

static void make_profile(nf_app *app, const char *name)
{
    change(app, 1, NF_ROW_PLAYER, "Right Right Right Return");
    type_text(app, name);
    type_keys(app, "Return");
}

// A live side taps each of its notes in the first frame that is `late_ms` after it. Both sides'
// keys go through SDL's queue, in the same frames. Returns the duel, on its results.
static const nf_duel *play_song(nf_app *app, const int late_ms[NF_SIDES])
{
    const nf_duel_screen *screen = screen_state(app);
    const nf_duel *duel = screen->duel;
    size_t next[NF_SIDES] = {0};
    while (strcmp(screen_name(app), "side-by-side-play") == 0) {
        for (int side = 0; side < NF_SIDES; side++) {
            const nf_notes *notes = &play_of(app, side)->chart->notes;
            while (next[side] < notes->count &&
                   notes->items[next[side]].start.us + late_ms[side] * NF_MS <=
                       screen->session.clock.now_us) {
                const nf_control key =
                    screen->versus->sides[side].keymap.controls[0][notes->items[next[side]++].lane];
                post_key((SDL_Scancode)key, SDL_GetKeyFromScancode((SDL_Scancode)key), 0, true);
                post_key((SDL_Scancode)key, SDL_GetKeyFromScancode((SDL_Scancode)key), 0, false);
            }
        }
        nf_app_frame(app);
    }
    assert_string_equal(screen_name(app), "side-by-side-results");
    return duel;
}

static void assert_equals_its_replay(const nf_play *play)
{
    nf_play again = nf_play_replay(play->chart, &play->options, &play->inputs);
    assert_same_outcomes(play, &again);
    assert_near(nf_play_accuracy(play), nf_play_accuracy(&again), 0);
    nf_play_free(&again);
}

static size_t count_plays(const char *home)
{
    const nf_player_db db = nf_scores_db(home);
    nf_saved_plays plays = {0};
    assert_true(nf_scores_list(&db, &plays, NULL));
    free(plays.items);
    return plays.count;
}

TEST(each_side_is_judged_on_its_own_keys_and_saved_in_its_own_profile)
{
    nf_app *app = open_setup();
    make_profile(app, "Ann");
    change(app, 1, NF_ROW_CHART, "Right");
    change(app, 1, NF_SET_MIRROR, "Right");
    start_song(app);
    const nf_duel *duel = play_song(app, (int[]){60, 0});
    for (int side = 0; side < NF_SIDES; side++) {
        const nf_play *play = &duel->sides[side].play;
        assert_int_equal(play->chart->keys, side ? 7 : 4);
        assert_int_equal(play->options.modifiers, side ? NF_MIRROR : 0);
        assert_int_equal(play->inputs.count, 2 * play->chart->notes.count);
        assert_int_equal(play->score.hits, play->chart->notes.count);
        assert_equals_its_replay(play);
    }
    assert_contains(words_on_screen(app), "Ann wins");
    type_keys(app, "Escape");
    run_to_screen(app, "select");
    assert_true(nf_app_close(app));
    assert_int_equal(count_plays("home"), 1);
    assert_string_equal(stored_plays(NULL).items[0].difficulty, "Easy");
    assert_int_equal(count_plays("home/profiles/Ann"), 1);
}

TEST(keys_at_one_instant_get_the_same_time_on_both_sides_and_a_guest_is_not_saved)
{
    nf_app *app = open_setup();
    start_song(app);
    const nf_duel *duel = play_song(app, (int[]){0, 0});
    assert_same_outcomes(&duel->sides[0].play, &duel->sides[1].play);
    assert_contains(words_on_screen(app), "A draw");
    type_keys(app, "F5");
    run_to_screen(app, "side-by-side-play");
    assert_true(nf_app_close(app));
    assert_int_equal(count_plays("home"), 1);
    assert_false(exists("home/profiles"));
}

TEST(the_default_keys_never_clash)
{
    nf_app *app = open_setup();
    nf_versus *versus = versus_of(app);
    versus->sides[1].chart = 1;
    for (int pair = 0; pair < NF_KEY_LAYOUTS * NF_KEY_LAYOUTS; pair++) {
        for (int side = 0; side < NF_SIDES; side++) {
            const nf_key_layout *layout =
                nf_key_layout_describe(side ? pair / NF_KEY_LAYOUTS : pair % NF_KEY_LAYOUTS);
            versus->charts.items[side].keys = layout->lanes;
            versus->charts.items[side].scratch_lanes = layout->scratch_lanes;
            nf_side_keys_load(versus, side);
            const nf_versus_side *own = &versus->sides[side];
            for (int lane = 0; lane < layout->lanes; lane++) {
                assert_int_equal(
                    nf_side_lane(own, &(nf_event){.control = own->keymap.controls[0][lane]}), lane);
            }
        }
        assert_string_equal(nf_versus_refusal(versus).text, "");
    }
    assert_true(nf_app_close(app));
}

TEST(a_clash_is_refused_with_its_cause)
{
    nf_app *app = open_setup();
    change(app, 0, NF_ROW_KEYS, "Return K");
    assert_contains(words_on_screen(app), "K plays a lane on the right side already");
    type_keys(app, "Q Q");
    assert_contains(words_on_screen(app), "Q plays lane 1 already");
    type_keys(app, "F5");
    assert_contains(words_on_screen(app), "F5 has a job in play");
    type_keys(app, "W E N");
    change(app, 1, NF_ROW_CHART, "Right Return"); // Its seven keys start with N.
    assert_string_equal(screen_name(app), "side-by-side");
    assert_contains(words_on_screen(app), "N plays a lane on the right side already");
    change(app, 0, NF_ROW_KEYS, "Delete");
    start_song(app);
    assert_true(nf_app_close(app));
}

TEST(everything_is_remembered_and_the_owners_settings_are_left_alone)
{
    nf_app *app = open_setup();
    make_profile(app, "A/B");
    change(app, 1, NF_ROW_CHART, "Right");
    change(app, 1, NF_SET_SPEED, "Right Right");
    change(app, 0, NF_SET_MIRROR, "Right");
    change(app, 0, NF_ROW_KEYS, "Return Q W E R");
    change(app, 0, NF_ROW_KEYS, "Return T Y Escape");
    assert_true(nf_app_close(app));

    app = open_setup();
    const nf_versus *versus = versus_of(app);
    assert_string_equal(nf_versus_name(versus, 1), "A_B");
    assert_int_equal(versus->sides[1].keymap.lanes, 7);
    assert_near(versus->sides[1].settings.values[NF_SET_SPEED], 1.2, 1e-9);
    assert_near(versus->sides[0].settings.values[NF_SET_SPEED], 1, 0);
    assert_int_equal(nf_settings_modifiers(&versus->sides[0].settings), NF_MIRROR);
    assert_int_equal(versus->sides[0].keymap.controls[0][0], SDL_SCANCODE_Q);
    assert_int_equal(nf_settings_modifiers(nf_app_settings(app)), 0);

    change(app, 0, NF_ROW_PLAYER, "Right"); // The profile is taken.
    assert_string_equal(nf_versus_name(versus, 0), "Guest");
    change(app, 1, NF_ROW_PLAYER, "Right");
    change(app, 0, NF_ROW_PLAYER, "Left"); // A person's speed goes with them.
    assert_near(versus->sides[0].settings.values[NF_SET_SPEED], 1.2, 1e-9);
    assert_true(nf_app_close(app));
}

TEST(a_saved_play_is_raced_at_its_rate_and_on_its_shuffle)
{
    nf_app *app = open_setup();
    change(app, 1, NF_ROW_PLAYER, "Right Return");
    assert_contains(words_on_screen(app), "has no saved play");
    change(app, 1, NF_ROW_PLAYER, "Right"); // Autoplay.
    change(app, 0, NF_SET_SHUFFLE, "Right");
    nf_app_settings(app)->values[NF_SET_RATE] = 1.5;
    start_song(app);
    const nf_duel *duel = play_song(app, (int[]){30, 0});
    const double accuracy = nf_play_accuracy(&duel->sides[0].play);
    const uint64_t seed = duel->sides[0].play.options.seed;
    assert_true(accuracy < 100);
    assert_contains(words_on_screen(app), "Autoplay wins");
    nf_app_settings(app)->values[NF_SET_RATE] = 1;
    type_keys(app, "Return");
    run_until(app, nf_score_service_is_current(app->scores));

    change(app, 1, NF_ROW_PLAYER, "Left");
    start_song(app);
    duel = play_song(app, (int[]){0, 0});
    assert_near(nf_play_accuracy(&duel->sides[1].play), accuracy, 0);
    assert_near(duel->sides[0].play.options.rate, 1.5, 0);
    assert_true(seed != 0 && duel->sides[0].play.options.seed == seed);
    assert_true(nf_app_close(app));
    assert_int_equal(count_plays("home"), 2);
}

TEST(a_dropped_replay_plays_its_own_difficulty)
{
    nf_app *app = open_setup();
    nf_loaded_chart *hard = nf_load_chart(
        &(nf_play_request){"Pack/Song/c.json", "Hard", .options = nf_play_options_default()}, NULL);
    nf_inputs inputs =
        inputs_in_style(hard->chart, &hard->request.options, (play_style){.scatter_ms = 90});
    nf_play play = nf_play_replay(hard->chart, &hard->request.options, &inputs);
    const char *report = keep(nf_report_write_named(&play, 1, "Kim").items);
    write_bytes("kim.json", report, strlen(report));
    write_json("other.json", "{'chart_hash': '0123456789abcdef', 'inputs': []}");
    type_keys(app, "Tab");
    drop_file("other.json");
    nf_app_frame(app);
    assert_int_equal(versus_of(app)->sides[1].role, NF_ROLE_GUEST);
    drop_file("kim.json");
    nf_app_frame(app);
    start_song(app);
    const nf_duel *duel = play_song(app, (int[]){0, 0});
    assert_string_equal(duel->sides[1].name, "Kim");
    assert_same_outcomes(&duel->sides[1].play, &play);
    assert_true(nf_app_close(app));
    nf_play_free(&play);
    free(inputs.items);
    nf_loaded_free(hard);
}

TEST(a_players_own_replay_is_called_one_only_once)
{
    nf_app *app = open_setup();
    start_song(app);
    play_song(app, (int[]){0, 0});
    type_keys(app, "Return");
    change(app, 1, NF_ROW_PLAYER, "Right");
    start_song(app);
    assert_string_equal(play_song(app, (int[]){0, 0})->sides[1].name, "Replay");
    assert_null(strstr(words_on_screen(app), "Replay\nReplay"));
    assert_true(nf_app_close(app));
}

TEST(one_side_failing_does_not_end_the_song_but_both_failing_does)
{
    nf_app *app = open_setup();
    change(app, 0, NF_ROW_CHART, "Right");
    change(app, 1, NF_ROW_CHART, "Right");
    change(app, 0, NF_SET_LIFE_GAUGE, "Right");
    change(app, 1, NF_SET_LIFE_GAUGE, "Right");
    start_song(app);
    const nf_duel *duel = play_song(app, (int[]){100000, 0});
    assert_true(nf_play_has_failed(&duel->sides[0].play));
    assert_int_equal(duel->sides[1].play.score.hits, 50);
    assert_contains(words_on_screen(app), "Player failed");

    type_keys(app, "F5");
    run_to_screen(app, "side-by-side-play");
    const int64_t began_us = nf_app_now(app);
    duel = play_song(app, (int[]){100000, 100000});
    assert_true(nf_app_now(app) - began_us < 6 * NF_SECOND);
    assert_equals_its_replay(&duel->sides[1].play);
    assert_true(nf_app_close(app));
}

// The service numbers what it is given, and follows only the latest.
TEST(only_the_owners_play_goes_to_their_server)
{
    nf_server *server = start_server(0, true);
    join_as(server, "Owner");
    copy_tree(home_of("Owner"), "home");
    nf_app *app = open_setup();
    make_profile(app, "Ann");
    change(app, 0, NF_SET_MIRROR, "Right");
    start_song(app);
    play_song(app, (int[]){0, 0});
    run_until(app,
              nf_online_service_submission(nf_app_online(app), 1).status != NF_SUBMISSION_SENDING);
    assert_int_equal(nf_online_service_submission(nf_app_online(app), 1).status,
                     NF_SUBMISSION_TAKEN);
    assert_true(nf_app_close(app));
    nf_server_stop(server);
}

TEST(difficulties_with_different_music_are_refused)
{
    write_json(
        "Pack/Song/c.json",
        "{'title': 'Test', 'charts': [{'audio': 'a.wav', 'notes': [{'time': 1, 'lane': 0}]}, "
        "{'audio': 'b.wav', 'keys': 5, 'notes': [{'time': 1, 'lane': 0}]}]}");
    write_clicks((click_track){"Pack/Song/a.wav", WAV_16, 8000, 1, 2, 1, 1});
    copy_tree("Pack/Song/a.wav", "Pack/Song/b.wav");
    nf_app *app = open_setup();
    change(app, 1, NF_ROW_CHART, "Right Return");
    run_until(app, strstr(app->toasts.items[0].text, "different music"));
    assert_string_equal(screen_name(app), "side-by-side");
    assert_true(nf_app_close(app));
}

TEST(a_pause_stops_both)
{
    nf_app *app = open_setup();
    start_song(app);
    const nf_session *session = &((nf_duel_screen *)screen_state(app))->session;
    run_until(app, session->clock.now_us > 1500 * NF_MS);
    type_keys(app, "Escape");
    const int judged = play_of(app, 0)->score.judgements;
    for (int i = 0; i < 20; i++) {
        type_keys(app, "A K");
    }
    type_keys(app, "F2 Escape");
    assert_contains(words_on_screen(app), "Paused");
    for (int side = 0; side < NF_SIDES; side++) {
        assert_int_equal(play_of(app, side)->score.judgements, judged);
        assert_int_equal(play_of(app, side)->inputs.count, 0);
    }
    type_keys(app, "Escape");
    run_until(app, play_of(app, 1)->score.judgements > judged);
    type_keys(app, "Escape Backspace");
    assert_string_equal(screen_name(app), "side-by-side");
    assert_true(nf_app_close(app));
    assert_int_equal(count_plays("home"), 0);
}

// The pad thread runs in real time.
static void set_button(nf_app *app, SDL_Joystick *pad, int button, bool down)
{
    SDL_JoystickSetVirtualButton(pad, button, down);
    await(SDL_HasEvents(SDL_USEREVENT, SDL_LASTEVENT));
    nf_app_frame(app);
}

static void tap(nf_app *app, SDL_Joystick *pad, int button)
{
    set_button(app, pad, button, true);
    set_button(app, pad, button, false);
}

TEST(two_identical_pads_are_told_apart)
{
    nf_app *app = open_setup();
    SDL_Joystick *pads[NF_SIDES];
    for (int side = 0; side < NF_SIDES; side++) {
        SDL_LockJoysticks();
        pads[side] = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                                SDL_CONTROLLER_AXIS_MAX,
                                                                SDL_CONTROLLER_BUTTON_MAX, 0));
        SDL_UnlockJoysticks();
        await(SDL_HasEvents(SDL_USEREVENT, SDL_LASTEVENT));
        change(app, side, NF_ROW_DEVICE, "Return");
        tap(app, pads[0], SDL_CONTROLLER_BUTTON_X);
    }
    assert_contains(words_on_screen(app), "The left side plays on pad");
    tap(app, pads[1], SDL_CONTROLLER_BUTTON_X);
    start_song(app);
    type_keys(app, "A K"); // Neither is on the keyboard now.
    tap(app, pads[0], SDL_CONTROLLER_BUTTON_X);
    tap(app, pads[1], SDL_CONTROLLER_BUTTON_B);
    for (int side = 0; side < NF_SIDES; side++) {
        assert_int_equal(play_of(app, side)->inputs.count, 2);
        assert_int_equal(play_of(app, side)->inputs.items[0].lane, side ? 3 : 0);
    }
    SDL_LockJoysticks();
    SDL_JoystickDetachVirtual(1);
    SDL_UnlockJoysticks();
    await(SDL_HasEvents(SDL_USEREVENT, SDL_LASTEVENT));
    nf_app_frame(app);
    assert_contains(words_on_screen(app), "Paused");
    type_keys(app, "Backspace Return");
    assert_contains(words_on_screen(app), "The right side's pad is not plugged in");
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_pause_stops_both),
        sandboxed(each_side_is_judged_on_its_own_keys_and_saved_in_its_own_profile),
        sandboxed(keys_at_one_instant_get_the_same_time_on_both_sides_and_a_guest_is_not_saved),
        sandboxed(the_default_keys_never_clash),
        sandboxed(a_clash_is_refused_with_its_cause),
        sandboxed(everything_is_remembered_and_the_owners_settings_are_left_alone),
        sandboxed(a_saved_play_is_raced_at_its_rate_and_on_its_shuffle),
        sandboxed(a_dropped_replay_plays_its_own_difficulty),
        sandboxed(one_side_failing_does_not_end_the_song_but_both_failing_does),
        sandboxed(two_identical_pads_are_told_apart),
        sandboxed(only_the_owners_play_goes_to_their_server),
        sandboxed(difficulties_with_different_music_are_refused),
        sandboxed(a_players_own_replay_is_called_one_only_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
