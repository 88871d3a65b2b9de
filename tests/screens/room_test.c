// Rooms: the whole game as one player, and bare room clients as the others.
#include "support/allocations.h"
#include "support/online_game.h"
#include "support/plays.h"
#include "support/sound.h"

#include "client/calls.h"
#include "screens/play/play_state.h"
#include "screens/room/room.h"

#include <SDL.h>

#define SONG "Pack/Song/c.json"
#define LONG_PLAYER "夜に駆ける千本桜と残酷な天使のテーゼ夜に駆ける千本桜と残酷な天使のテーゼ"
#define ADDRESS ((nf_rect){30, 56, 400, 34}) // Its port changes.

typedef struct other {
    nf_room_client *client;
    nf_loaded_chart *loaded;
    nf_inputs inputs;
    nf_play play;
    size_t fed;
    bool is_cut;
} other;

typedef struct party {
    nf_app *app;
    nf_server *server; // NULL if the game hosts.
    other others[NF_ROOM_SEATS - 1];
    int count;
} party;

static bool update_others(party *p)
{
    for (int i = 0; i < p->count; i++) {
        if (!p->others[i].is_cut) {
            nf_room_client_update(p->others[i].client, nf_app_now(p->app), NULL);
        }
    }
    return true;
}

#define until(p, condition) run_until((p)->app, update_others(p) && (condition))
#define until_screen(p, name) until(p, strcmp(screen_name((p)->app), name) == 0)

static nf_room_client *own(const party *p)
{
    return lobby_of(p->app)->room;
}

static other *add_other(party *p, const char *address, const char *name, int64_t room)
{
    const nf_account account = join_at(address, name);
    nf_room_summary opened = {0};
    if (!room) {
        nf_connection *connection = nf_connection_open(&account);
        assert_int_equal(nf_open_room(connection, &opened, NULL, NULL), NF_STATUS_OK);
        nf_connection_close(connection);
    }
    other *o = &p->others[p->count++];
    *o = (other){.client = nf_room_client_open(&account, room ? room : opened.id, "received")};
    until(p, o->client->state.you);
    return o;
}

static other *add_guest(party *p, const char *name)
{
    return add_other(p, own(p)->account.url, name, own(p)->room);
}

static void host_a_room(party *p)
{
    *p = (party){.app = open_on_online_song()};
    type_keys(p->app, "ctrl+o");
    type_text(p->app, "Ada");
    type_keys(p->app, "Return Return");
    until(p, shows(p->app, "Your room"));
}

// The first of the others is its host.
static void join_a_room(party *p, bool is_dedicated)
{
    *p = (party){open_on_online_song(), .server = start_server(0, is_dedicated)};
    add_other(p, nf_server_address(p->server).text, "Grace", 0);
    join_by_address(p->app, "Ada", nf_server_address(p->server).text);
    if (is_dedicated) {
        until(p, shows(p->app, "1 of 16"));
        type_keys(p->app, "Up Backspace Down Down Down"); // Its port is in the picture only once.
        check_layout(p->app, "online-server", (nf_rect){30, 110, 1200, 60});
        type_keys(p->app, "Return");
    }
    until(p, shows(p->app, "Grace's room"));
}

static void pick_own_song(party *p)
{
    type_keys(p->app, "F1");
    assert_contains(words_on_screen(p->app), "Pick for the room");
    type_keys(p->app, "F6 ctrl+o ctrl+e"); // None of which leads anywhere.
    type_keys(p->app, "Return");
    assert_string_equal(screen_name(p->app), "room");
    until(p, own(p)->state.song.number > 0);
}

static void pick_as_other(party *p, const char *path)
{
    nf_loaded_chart *loaded = load_online_chart(path, 1);
    const nf_room_song song = room_song_of(loaded->file.song.items, 2);
    const int64_t before = own(p)->state.song.number;
    nf_room_client_pick(p->others[0].client, &song, &(nf_strings){&loaded->chart_path, 1, 1});
    nf_loaded_free(loaded);
    until(p, own(p)->state.song.number > before && p->others[0].client->state.song.number > before);
}

static bool is_ready(const party *p, const nf_room_client *client)
{
    const nf_seat *seat = nf_room_seat(&own(p)->state, client->state.you);
    return seat && seat->status == NF_SEAT_READY;
}

static void get_ready(party *p, other *o, const char *path, int chart, int scatter_ms)
{
    until(p, o->client->state.song.number == own(p)->state.song.number);
    o->loaded = load_online_chart(path, chart + 1);
    const nf_play_options *options = &o->loaded->request.options;
    o->inputs = inputs_in_style(o->loaded->chart, options, (play_style){.scatter_ms = scatter_ms});
    o->play = nf_play_start(o->loaded->chart, options);
    nf_room_client_set_ready(o->client, chart, o->loaded->chart, options);
    until(p, is_ready(p, o->client));
}

static void play_until(other *o, int64_t song_us)
{
    o->fed = nf_play_feed(&o->play, &o->inputs, o->fed, song_us);
    nf_play_advance(&o->play, song_us);
    nf_room_client_report(o->client, &o->play);
}

static void finish_as(other *o)
{
    play_until(o, 40 * NF_SECOND);
    nf_room_client_finish(o->client, &o->play, false);
}

static void close_party(party *p)
{
    assert_true(nf_app_close(p->app));
    for (other *o = p->others; o < p->others + p->count; o++) {
        nf_room_client_destroy(o->client);
        nf_play_free(&o->play);
        nf_loaded_free(o->loaded);
        free(o->inputs.items);
    }
    nf_server_stop(p->server);
}

static nf_play_state *play_screen(const party *p)
{
    assert_string_equal(screen_name(p->app), "play");
    return screen_state(p->app);
}

static void start_a_match_of_two(party *p)
{
    host_a_room(p);
    draw_small(p->app);
    other *guest = add_guest(p, "Grace");
    pick_own_song(p);
    get_ready(p, guest, SONG, 1, 0);
    type_keys(p->app, "F5");
    until(p, is_ready(p, own(p)));
    type_keys(p->app, "F8");
    until_screen(p, "play");
    until(p, guest->client->is_in_match);
}

TEST(a_full_room_chats_plays_and_agrees_on_the_standings)
{
    party p;
    host_a_room(&p);
    assert_contains(words_on_screen(p.app),
                    nf_server_address(lobby_of(p.app)->hosting.server).text);
    check_layout(p.app, "room-empty", ADDRESS);
    for (int i = 0; i < NF_ROOM_SEATS - 1; i++) {
        add_guest(&p, i == 0 ? LONG_PLAYER : keep(nf_string_printf("Guest %d", i)));
    }
    p.app->settings.current.values[NF_SET_ASSIST_TICK] = true; // Which a room leaves off.
    pick_own_song(&p);
    type_text(p.app, "<b>%s</b> مرحبا 🎵");
    type_keys(p.app, "Return");
    until(&p, p.others[1].client->chat.count > 0 &&
                  strcmp(NF_LAST(p.others[1].client->chat).text, "<b>%s</b> مرحبا 🎵") == 0);
    nf_room_client_say(p.others[0].client, LONG_NAME);
    for (int i = 0; i < p.count; i++) {
        get_ready(&p, &p.others[i], SONG, i % 2, 20 + 5 * i);
    }
    check_layout(p.app, "room", ADDRESS);
    type_keys(p.app, "Down F5");
    until(&p, shows(p.app, "Everyone is ready."));
    type_keys(p.app, "F8");
    until_screen(&p, "play");
    assert_string_equal(nf_chart_text(play_screen(&p)->loaded->chart, NF_DIFFICULTY), "Hard");
    for (int i = 0; i < p.count; i++) {
        until(&p, p.others[i].client->is_in_match);
        play_until(&p.others[i], 10 * NF_SECOND);
    }
    until(&p, play_screen(&p)->session.clock.now_us > 2 * NF_SECOND);
    check_layout(p.app, "match", NOTHING);

    play_to_results(p.app, (play_style){0});
    until(&p, shows(p.app, " of 16 in the match, so far"));
    type_keys(p.app, "Return");
    assert_contains(words_on_screen(p.app), "Live standings");
    for (int i = 0; i < p.count; i++) {
        finish_as(&p.others[i]);
    }
    until(&p, shows(p.app, "Final standings"));
    check_layout(p.app, "room-standings", ADDRESS);
    assert_contains(words_on_screen(p.app),
                    nf_format_accuracy(nf_play_accuracy(&p.others[9].play)).text);
    assert_int_equal(nf_score_service_all(p.app->scores)->count, 1);
    assert_near(nf_room_standing(&own(&p)->state, own(&p)->state.you)->accuracy,
                nf_score_service_all(p.app->scores)->items[0].accuracy, 1e-9);
    close_party(&p);
}

TEST(a_match_cannot_be_paused_and_is_left_only_on_purpose)
{
    party p;
    start_a_match_of_two(&p);
    const nf_session *session = &play_screen(&p)->session;
    until(&p, session->clock.now_us > 0);
    SDL_PushEvent(
        &(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    write_online_song("Pack/Song", "Edited meanwhile", 8);
    type_keys(p.app, "Escape Escape Backspace F5 F2");
    assert_false(nf_session_is_paused(session));
    assert_true(session->clock.now_us > 0);
    assert_contains(words_on_screen(p.app), "A match cannot be paused");

    NF_LAST(p.app->screens)
        .type->event(play_screen(&p),
                     &(nf_event){NF_EVENT_AUDIO_LOST, .wall_us = nf_app_now(p.app)});
    assert_contains(words_on_screen(p.app), "Waiting for the sound");
    until(&p, session->clock.now_us > 3 * NF_SECOND); // The device never comes back.
    assert_int_equal(play_screen(&p)->loaded->chart->notes.count, 60);

    type_keys(p.app, "F10");
    assert_string_equal(screen_name(p.app), "room");
    until(&p, nf_room_standing(&p.others[0].client->state, own(&p)->state.you)->status ==
                  NF_STANDING_LEFT);
    close_party(&p);
}

TEST(drawing_the_standings_allocates_nothing)
{
    party p;
    start_a_match_of_two(&p);
    nf_app_frame(p.app);
    size_t allocations = 0;
    for (int second = 2; second < 12; second++) {
        play_until(&p.others[0], second * NF_SECOND);
        until(&p, play_screen(&p)->session.clock.now_us > second * NF_SECOND);
        nf_play_state *screen = play_screen(&p);
        const nf_stage stage = nf_play_state_stage(screen);
        const nf_stage_layout layout = nf_stage_lay_out(&p.app->ui, &stage);
        own(&p)->state.standings.items[0].status =
            (nf_standing_status)(second % 4); // Never yet drawn.
        own(&p)->state.standings.items[0].accuracy = 7.77 * second;
        own(&p)->is_connected = second % 2;
        const size_t before = allocations_so_far();
        nf_match_draw(screen, &p.app->ui, &stage, &layout);
        allocations += allocations_so_far() - before;
    }
    assert_int_equal(allocations, 0);
    close_party(&p);
}

TEST(a_player_whose_link_is_lost_plays_on_and_keeps_the_score)
{
    party p;
    join_a_room(&p, false);
    draw_small(p.app);
    pick_as_other(&p, SONG);
    type_keys(p.app, "F5");
    until(&p, is_ready(&p, own(&p)));
    nf_room_client_start(p.others[0].client);
    until_screen(&p, "play");
    const int port = nf_server_port(p.server);
    nf_server_stop(p.server);
    p.app->toasts = (nf_toasts){0};
    until(&p, shows(p.app, "Link lost, playing on"));
    p.server = start_server(port, false); // Which knows nothing of the room.
    until(&p, shows(p.app, "Out of the room"));
    assert_string_equal(p.app->toasts.items[0].text, "");
    play_to_results(p.app, (play_style){0});
    until(&p, strstr(p.app->toasts.items[0].text, "room has closed"));
    assert_int_equal(nf_score_service_all(p.app->scores)->count, 1);
    type_keys(p.app, "Return");
    until_screen(&p, "online");
    close_party(&p);
}

TEST(a_missing_song_is_taken_only_when_asked_for_and_a_new_host_can_pass_it_on)
{
    party p;
    join_a_room(&p, true);
    write_online_song("Theirs", "New to Ada", 24);
    pick_as_other(&p, "Theirs/c.json");
    until(&p, nf_room_seat(&own(&p)->state, own(&p)->state.you)->status == NF_SEAT_LACKS_SONG);
    assert_contains(words_on_screen(p.app), "Take it from the host?");
    check_layout(p.app, "room-asks", ADDRESS);
    assert_int_equal(own(&p)->state.song_bytes, 0);
    assert_false(exists("home/songs"));
    type_keys(p.app, "F5");
    until(&p, own(&p)->status == NF_SEAT_CHOOSING);
    assert_contains(p.app->toasts.items[0].text, "Tune is in the library, with 2 charts");
    type_keys(p.app, "F5");
    until(&p, is_ready(&p, own(&p)));

    pick_as_other(&p, SONG);
    other *late = add_guest(&p, "Linus");
    nf_room_client_leave(p.others[0].client);
    until(&p, shows(p.app, "Your room"));
    assert_string_equal(p.app->toasts.items[0].text, "You are now the host");
    nf_room_client_set_status(late->client, NF_SEAT_WANTS_SONG, 0);
    until(&p, nf_room_client_package(late->client));
    close_party(&p);
}

TEST(a_guest_is_told_when_the_hosts_game_cannot_send_the_song)
{
    party p;
    join_a_room(&p, false);
    write_online_song("Theirs", "New to Ada", 24);
    pick_as_other(&p, "Theirs/c.json");
    write_json("Theirs/c.json", "spoilt since it was picked");
    until(&p, shows(p.app, "Take it from the host?"));
    type_keys(p.app, "F5");
    until(&p, shows(p.app, "The host's game cannot send this song."));

    write_online_song("Theirs", "New to Ada", 24);
    pick_as_other(&p, "Theirs/c.json");
    assert_false(nf_room_seat(&own(&p)->state, own(&p)->state.host)->cannot_send_song);
    type_keys(p.app, "F5");
    until(&p, own(&p)->status == NF_SEAT_CHOOSING);
    close_party(&p);
}

// As the client leaves a song whose ruleset is not a built-in one, which our server never sends.
static void refuse_song(nf_room_client *client)
{
    client->state.song.charts.count = 0;
    nf_set_label(client->state.song.ruleset, "rules.json");
}

TEST(a_match_of_a_song_that_was_refused_cannot_be_watched)
{
    party p;
    join_a_room(&p, false);
    pick_as_other(&p, SONG);
    get_ready(&p, &p.others[0], SONG, 0, 0);
    nf_room_client_start(p.others[0].client);
    until(&p, shows(p.app, "Live standings"));
    refuse_song(own(&p));
    type_keys(p.app, "F6");
    assert_string_equal(screen_name(p.app), "room");
    assert_string_equal(p.app->toasts.items[0].text, "Nobody is playing a chart that you have");
    close_party(&p);
}

TEST(a_song_that_is_refused_ends_the_loading_of_the_one_before)
{
    party p;
    join_a_room(&p, false);
    pick_as_other(&p, SONG);
    nf_room_view *room = screen_state(p.app);
    room->is_loader_wanted = true; // As while it waits for a cancelled loader to stop.
    refuse_song(own(&p));
    own(&p)->state.song.number++;
    nf_room_follow_song(room, nf_app_now(p.app));
    assert_false(room->is_loader_wanted);
    assert_null(room->loader);
    close_party(&p);
}

TEST(a_bms_with_random_parts_and_a_missing_sound_is_the_same_chart_for_whoever_takes_it)
{
    nf_text bms = {0};
    nf_text_add(&bms, "#TITLE Dice\n#BPM 120\n#WAV01 a.wav\n#WAV02 gone.wav\n#00111:0102\n");
    for (int bar = 2; bar < 20; bar++) {
        nf_text_printf(
            &bms, "#RANDOM 2\n#IF 1\n#%03d12:01\n#ENDIF\n#IF 2\n#%03d13:01\n#ENDIF\n#ENDRANDOM\n",
            bar, bar);
    }
    write_bytes("Pack/Dice/d.bms", keep(bms.items), bms.count);
    write_clicks((click_track){"Pack/Dice/a.wav", WAV_16, 8000, 1, 1, 0.5, 0.5});
    party p;
    host_a_room(&p);
    draw_small(p.app);
    other *guest = add_guest(&p, "Grace");
    type_keys(p.app, "F1");
    type_text(p.app, "Dice");
    type_keys(p.app, "Return");
    until(&p, guest->client->state.song.number > 0);
    assert_string_equal(guest->client->state.song.title, "Dice");
    nf_room_client_set_status(guest->client, NF_SEAT_WANTS_SONG, 0);
    until(&p, nf_room_client_package(guest->client));
    get_ready(&p, guest, nf_room_client_package(guest->client), 0, 0);
    type_keys(p.app, "F5");
    until(&p, is_ready(&p, own(&p)));
    type_keys(p.app, "F8");
    until_screen(&p, "play");
    assert_int_equal(nf_chart_hash(play_screen(&p)->loaded->chart),
                     nf_chart_hash(guest->loaded->chart));
    close_party(&p);
}

TEST(a_watcher_keeps_behind_waits_for_keys_and_switches_players)
{
    party p;
    join_a_room(&p, false);
    other *first = &p.others[0];
    other *second = add_guest(&p, "Linus");
    pick_as_other(&p, SONG);
    get_ready(&p, first, SONG, 0, 0);
    get_ready(&p, second, SONG, 1, 90);
    nf_room_client_start(first->client);
    until(&p, first->client->is_in_match && second->client->is_in_match);
    play_until(first, 20 * NF_SECOND);
    play_until(second, 25 * NF_SECOND);
    until(&p, shows(p.app, "Live standings") && own(&p)->state.standings.items[1].progress > 0.5);
    check_layout(p.app, "room-live", ADDRESS);
    type_keys(p.app, "F6");
    until_screen(&p, "play");
    const int64_t began_watching_us = nf_app_now(p.app);
    until(&p, shows(p.app, "Waiting for their keys") &&
                  play_screen(&p)->session.clock.now_us > 15 * NF_SECOND);
    assert_true(nf_app_now(p.app) - began_watching_us < 6 * NF_SECOND); // It went straight there.
    assert_in_range(play_screen(&p)->session.clock.now_us, 19 * NF_SECOND, 20 * NF_SECOND);
    assert_near(nf_play_accuracy(&nf_play_state_player(play_screen(&p))->play), 100, 0);
    check_layout(p.app, "watching", NOTHING);
    draw_small(p.app);
    play_until(first, 24 * NF_SECOND);
    until(&p, play_screen(&p)->session.clock.now_us > 23 * NF_SECOND);
    assert_near(nf_play_accuracy(&nf_play_state_player(play_screen(&p))->play), 100, 0);

    type_keys(p.app, "Right");
    until_screen(&p, "play");
    assert_string_equal(nf_chart_text(play_screen(&p)->loaded->chart, NF_DIFFICULTY), "Hard");
    finish_as(second);
    const nf_play *watched = &nf_play_state_player(play_screen(&p))->play;
    until(&p, nf_judge_is_finished(watched->judge));
    assert_same_outcomes(watched, &second->play);
    until_screen(&p, "room");
    assert_int_equal(nf_score_service_all(p.app->scores)->count, 0);
    close_party(&p);
}

TEST(the_host_removes_a_player_and_closes_the_room_for_the_rest)
{
    party p;
    host_a_room(&p);
    other *removed = add_guest(&p, "Mallory");
    other *kept = add_guest(&p, "Grace");
    until(&p, own(&p)->state.seats.count == 3);
    type_keys(p.app, "Tab Tab ctrl+k");
    assert_contains(words_on_screen(p.app), "Mallory will not be able to come back under");
    type_keys(p.app, "Return");
    until(&p, removed->client->is_over);
    assert_false(kept->client->is_over);

    type_keys(p.app, "Escape");
    assert_contains(words_on_screen(p.app), "Close the room?");
    type_keys(p.app, "Return");
    assert_string_equal(screen_name(p.app), "online");
    until(&p, !kept->client->is_connected);
    type_keys(p.app, "Return"); // It can be opened again at once.
    until(&p, shows(p.app, "Your room"));
    close_party(&p);
}

TEST(the_hosts_rate_and_rules_hold_for_the_match_and_the_players_modifiers_are_their_own)
{
    party p;
    host_a_room(&p);
    nf_settings_set_text(&p.app->settings.current, NF_SET_RULESET, "osu");
    p.app->settings.current.values[NF_SET_NO_HOLDS] = true;
    pick_own_song(&p);
    type_keys(p.app, "ctrl+m");
    type_keys(p.app, "Right Right");
    assert_string_equal(layout_faults(p.app), "");
    type_keys(p.app, "Escape");
    until(&p, own(&p)->state.song.number == 2);
    p.app->settings.current.values[NF_SET_RATE] = 2;
    p.app->settings.current.values[NF_SET_HIT_SOUNDS] = true;
    type_keys(p.app, "F5");
    until(&p, is_ready(&p, own(&p)));
    type_keys(p.app, "F8");
    until_screen(&p, "play");
    const nf_play_options *options = &play_screen(&p)->loaded->request.options;
    assert_string_equal(options->rules.name, "osu");
    assert_near(options->rate, 1.1, 1e-9);
    assert_int_equal(options->modifiers, NF_HIT_SOUNDS);
    close_party(&p);
}

TEST(a_host_who_is_not_ready_is_warned_that_the_match_would_start_without_them)
{
    party p;
    host_a_room(&p);
    other *guest = add_guest(&p, "Grace");
    add_guest(&p, "Linus");
    pick_own_song(&p);
    get_ready(&p, guest, SONG, 0, 0);
    type_keys(p.app, "F8");
    assert_contains(words_on_screen(p.app), "Start without you?");
    type_keys(p.app, "Escape F5");
    until(&p, is_ready(&p, own(&p)));
    type_keys(p.app, "F8");
    assert_contains(words_on_screen(p.app), "Start now?");
    close_party(&p);
}

TEST(an_address_where_nothing_listens_is_said_to_be_one)
{
    nf_server *server = start_server(0, true);
    const nf_address_text address = nf_server_address(server);
    nf_server_stop(server);
    nf_app *app = open_on_online_song();
    join_by_address(app, "Ada", address.text);
    run_until(app, *lobby_of(app)->error);
    assert_contains(lobby_of(app)->error, "nothing answers at that address and port");
    assert_true(nf_app_close(app));
}

TEST(a_port_that_is_in_use_is_named)
{
    nf_server *server = start_server(0, true);
    setenv(NF_HOST_ADDRESS_VARIABLE, nf_server_address(server).text, 1);
    nf_app *app = open_on_online_song();
    type_keys(app, "ctrl+o");
    type_keys(app, "Return Return");
    run_until(app, *lobby_of(app)->error);
    assert_contains(lobby_of(app)->error, nf_format_decimal(nf_server_port(server), 0).text);
    assert_string_equal(screen_name(app), "online");
    assert_true(nf_app_close(app));
    nf_server_stop(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_full_room_chats_plays_and_agrees_on_the_standings),
        sandboxed(a_match_cannot_be_paused_and_is_left_only_on_purpose),
        sandboxed(drawing_the_standings_allocates_nothing),
        sandboxed(a_player_whose_link_is_lost_plays_on_and_keeps_the_score),
        sandboxed(a_missing_song_is_taken_only_when_asked_for_and_a_new_host_can_pass_it_on),
        sandboxed(a_watcher_keeps_behind_waits_for_keys_and_switches_players),
        sandboxed(the_host_removes_a_player_and_closes_the_room_for_the_rest),
        sandboxed(a_port_that_is_in_use_is_named),
        sandboxed(
            the_hosts_rate_and_rules_hold_for_the_match_and_the_players_modifiers_are_their_own),
        sandboxed(
            a_bms_with_random_parts_and_a_missing_sound_is_the_same_chart_for_whoever_takes_it),
        sandboxed(a_guest_is_told_when_the_hosts_game_cannot_send_the_song),
        sandboxed(a_match_of_a_song_that_was_refused_cannot_be_watched),
        sandboxed(a_song_that_is_refused_ends_the_loading_of_the_one_before),
        sandboxed(a_host_who_is_not_ready_is_warned_that_the_match_would_start_without_them),
        sandboxed(an_address_where_nothing_listens_is_said_to_be_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
