// Joining a server, sending plays to it, and its boards, against a server in this process.
#include "support/online_game.h"
#include "support/plays.h"

#include "client/calls.h"
#include "screens/play/play_state.h"
#include "screens/results/results.h"

#define SONG "Pack/Song/c.json"

static void send_play_as(const nf_server *server, const char *name, int scatter_ms,
                         unsigned modifiers)
{
    nf_play_options options = nf_play_options_default();
    options.modifiers = modifiers;
    nf_loaded_chart *loaded =
        nf_load_chart(&(nf_play_request){SONG, "1", .options = options}, NULL);
    const nf_account account = join_as(server, name);
    nf_inputs inputs =
        inputs_in_style(loaded->chart, &options, (play_style){.scatter_ms = scatter_ms});
    nf_play_message message = nf_play_message_of(nf_loaded_unmodified(loaded), &options, &inputs);
    nf_connection *connection = nf_connection_open(&account);
    assert_int_equal(nf_send_play(connection, &message, &(nf_receipt){0}, NULL, NULL),
                     NF_STATUS_OK);
    nf_connection_close(connection);
    nf_play_message_free(&message);
    free(inputs.items);
    nf_loaded_free(loaded);
}

static nf_app *open_on_a_server(const nf_server *server)
{
    nf_app *app = open_on_online_song();
    join_by_address(app, "Ada", nf_server_address(server).text);
    assert_contains(words_on_screen(app), "Your plays go here as Ada");
    type_keys(app, "Escape");
    return app;
}

static void play_once(nf_app *app, int scatter_ms)
{
    type_keys(app, "Return");
    play_to_results(app, (play_style){.scatter_ms = scatter_ms});
}

static void let_time_pass(nf_app *app, int seconds)
{
    const int64_t until_us = nf_app_now(app) + seconds * NF_SECOND;
    run_until(app, nf_app_now(app) >= until_us);
}

TEST(no_socket_is_opened_until_the_player_joins_nor_after_they_leave)
{
    nf_server *server = start_server(0, true);
    int before = network_calls_so_far();
    nf_app *app = open_on_online_song();
    play_once(app, 30);
    let_time_pass(app, 2);
    type_keys(app, "Return");
    type_keys(app, "ctrl+b");
    assert_string_equal(screen_name(app), "online");
    let_time_pass(app, 5);
    assert_contains(words_on_screen(app), "is sent there");
    check_layout(app, "online", NOTHING);
    type_keys(app, "Escape");
    assert_int_equal(network_calls_so_far(), before);
    assert_false(exists("home/outbox"));

    join_by_address(app, "Ada", nf_server_address(server).text);
    run_until(app, shows(app, "No room is open"));
    assert_true(network_calls_so_far() > before);
    type_keys(app, "Down Return");
    run_until(app, shows(app, "You are on no server"));
    before = network_calls_so_far();
    type_keys(app, "Escape");
    play_once(app, 30);
    let_time_pass(app, 2);
    assert_true(nf_app_close(app));
    assert_int_equal(network_calls_so_far(), before);
    nf_server_stop(server);
}

TEST(a_name_that_is_taken_is_refused_in_words_and_the_address_is_remembered)
{
    nf_server *server = start_server(0, true);
    join_as(server, "Ada");
    nf_app *app = open_on_online_song();
    join_by_address(app, "ada", nf_server_address(server).text);
    assert_contains(words_on_screen(app), "taken");
    assert_false(nf_lobby_has_server(lobby_of(app)));
    type_keys(app, "Escape");
    type_keys(app, "ctrl+o");
    assert_contains(words_on_screen(app), nf_server_address(server).text);
    assert_true(nf_app_close(app));
    nf_server_stop(server);
}

TEST(a_play_gets_its_rank_and_shows_in_song_select_however_far_down)
{
    nf_server *server = start_server(0, true);
    nf_app *app = open_on_a_server(server);
    assert_contains(words_on_screen(app), "Loading…");
    run_until(app, shows(app, "No scores yet"));
    send_play_as(server, "夜に駆ける千本桜と残酷な天使のテーゼ夜に駆ける千本桜と残酷な天使のテーゼ",
                 0, NF_MIRROR);
    for (int i = 0; i < NF_BOARD_PAGE + 3; i++) {
        send_play_as(server, keep(nf_string_printf("Rival %d", i)), 30 + i / 4, 0);
    }
    play_once(app, 150);
    run_until(app, shows(app, "Rank 105 on the leaderboard"));
    check_layout(app, "results-rank", NOTHING);
    type_keys(app, "Return");
    run_until(app, shows(app, "105 players"));
    assert_contains(words_on_screen(app), "\n105\n");
    assert_contains(words_on_screen(app), "\nAda\n");
    check_layout(app, "select-leaderboard", NOTHING);
    type_keys(app, "ctrl+b");
    assert_contains(words_on_screen(app), "You are 105 of 105");
    check_layout(app, "leaderboard", (nf_rect){1060, 0, 220, 720}); // Its address and dates.
    type_keys(app, "End");
    assert_contains(words_on_screen(app), "\nAda\n");
    type_keys(app, "Escape");

    let_time_pass(app, 1);
    const int calls = network_calls_so_far();
    for (int i = 0; i < 10; i++) { // Passing over a board does not fetch it.
        type_keys(app, "Right");
    }
    let_time_pass(app, 1);
    assert_int_equal(network_calls_so_far(), calls);
    type_keys(app, "ctrl+Right"); // Another rate has another board.
    run_until(app, shows(app, "No scores yet"));
    assert_true(nf_app_close(app));
    nf_server_stop(server);
}

TEST(a_score_on_a_board_can_be_opened_watched_and_raced)
{
    nf_server *server = start_server(0, true);
    nf_app *app = open_on_a_server(server);
    draw_small(app);
    send_play_as(server, "Grace", 0, NF_MIRROR);
    type_keys(app, "ctrl+b");
    run_until(app, shows(app, "Grace"));
    type_keys(app, "Return");
    run_to_screen(app, "results");
    assert_contains(words_on_screen(app), "Played by Grace");
    assert_contains(words_on_screen(app), "100.00%");
    type_keys(app, "Escape");

    type_keys(app, "F6");
    run_to_screen(app, "play");
    const nf_play *watched = &nf_play_state_player(screen_state(app))->play;
    run_until(app, watched->score.judgements >= 4);
    assert_near(nf_play_accuracy(watched), 100, 0);
    type_keys(app, "Escape Backspace");
    run_to_screen(app, "leaderboard");

    type_keys(app, "F5");
    run_to_screen(app, "play");
    assert_contains(words_on_screen(app), "Grace");
    play_to_results(app, (play_style){.scatter_ms = 60});
    run_until(app, shows(app, "Rank 2 on the leaderboard"));
    const nf_results *results = screen_state(app);
    assert_contains(
        words_on_screen(app),
        keep(nf_string_printf(
            "Lost by %.2f%% against Grace",
            100 - strtod(nf_format_accuracy(nf_play_accuracy(&results->play)).text, NULL))));
    assert_true(nf_app_close(app));
    nf_server_stop(server);
}

TEST(a_play_made_offline_is_tried_less_and_less_often_and_again_at_launch)
{
    nf_server *server = start_server(0, true);
    const int port = nf_server_port(server);
    nf_app *app = open_on_a_server(server);
    draw_small(app);
    nf_server_stop(server);
    run_until(app, shows(app, "The server cannot be reached"));
    play_once(app, 30);
    run_until(app, shows(app, "Not sent yet"));
    const int calls = network_calls_so_far();
    let_time_pass(app, 40);
    assert_int_equal(network_calls_so_far() - calls, 3); // After 5, 15 and 35 seconds.
    assert_null(strstr(app->toasts.items[0].text, "reached"));
    assert_true(nf_app_close(app));

    server = start_server(port, true);
    app = open_on_online_song();
    run_until(app, shows(app, "\n1 player\n"));
    assert_true(nf_app_close(app));
    nf_server_stop(server);
}

TEST(only_a_whole_live_play_is_sent)
{
    nf_server *server = start_server(0, true);
    nf_app *app = open_on_a_server(server);
    nf_loaded_chart *loaded = load_online_chart(SONG, 1);
    const nf_play_request whole = loaded->request;
    nf_play play = nf_play_replay(loaded->chart, &whole.options, &(nf_inputs){0});
    nf_play_request others[] = {whole, whole, whole, whole, whole, whole};
    others[0].autoplay = others[1].is_practice = others[2].is_test_play = true;
    others[3].replay = &play.inputs;
    others[4].options.start_us = others[5].options.end_us = 5 * NF_SECOND;
    for (size_t i = 0; i < NF_COUNT(others); i++) {
        loaded->request = others[i];
        assert_int_equal(nf_online_service_submit(app->online, loaded, &play), 0);
    }
    loaded->request = whole;
    assert_int_equal(nf_online_service_submit(app->online, loaded, &play), 1);
    const int calls = network_calls_so_far();
    assert_true(nf_app_close(app)); // As `notefall play --report` does at once.
    assert_int_equal(network_calls_so_far() - calls, 1);
    nf_play_free(&play);
    nf_loaded_free(loaded);
    nf_server_stop(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(no_socket_is_opened_until_the_player_joins_nor_after_they_leave),
        sandboxed(a_name_that_is_taken_is_refused_in_words_and_the_address_is_remembered),
        sandboxed(a_play_gets_its_rank_and_shows_in_song_select_however_far_down),
        sandboxed(a_score_on_a_board_can_be_opened_watched_and_raced),
        sandboxed(a_play_made_offline_is_tried_less_and_less_often_and_again_at_launch),
        sandboxed(only_a_whole_live_play_is_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
