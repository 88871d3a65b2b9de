// Measures judging error in the real game: alone, and in a match of 16.
#include "bench/bad_link.h"
#include "bench/crowd.h"
#include "bench/ear.h"
#include "support/desktop.h"
#include "support/online_game.h"

#include "os/clock.h"

#include <signal.h>

static void measure_alone(const char *name, const char *fps, const char *preload)
{
    const process game =
        start("env", preload, NF_PROGRAM, "play", EAR_CHART, "--fps", fps, "--report", "r.json");
    ear *e = ear_play();
    assert_int_equal(finish_process(game).status, 0);
    ear_report(e, name, contents("r.json"));
}

void measure_judging_error(void)
{
    ear_prepare();
    measure_alone("30 fps", "30", "LD_PRELOAD=");
    measure_alone("60 fps", "60", "LD_PRELOAD=");
    measure_alone("240 fps", "240", "LD_PRELOAD=");
    measure_alone("through hitches", "60", "LD_PRELOAD=" NF_HITCHES);
    ear_use_video(true);
    measure_alone("60 fps with a 720p video", "60", "LD_PRELOAD=");
}

// ---- In a match

typedef struct match {
    crowd crowd;
    bad_link *link;
    nf_thread *thread;
} match;

static void run_bots(void *context)
{
    match *m = context;
    while (crowd_update(&m->crowd)) {
        bad_link_follow_match(m->link, crowd_second(&m->crowd));
    }
}

static void start_bots(match *m)
{
    nf_loaded_chart *loaded = load_online_chart(EAR_CHART, 1);
    m->crowd.chart = nf_chart_copy(loaded->chart);
    nf_loaded_free(loaded);
    while (m->crowd.bots.count < NF_ROOM_SEATS - 1) {
        crowd_add_bot(&m->crowd, BAD_LINK_HOST);
    }
    m->thread = nf_thread_start(run_bots, m);
}

// The game has no way to say that it is ready for the next key.
static void press_and_wait(const char *key, int seconds)
{
    press(key);
    nf_sleep(seconds * NF_SECOND);
}

static process open_online_screen(void)
{
    const process game = start(NF_PROGRAM, "song");
    await(screen_showing() == SELECT_SCREEN);
    nf_sleep(NF_SECOND);
    press_and_wait("ctrl+o", 6);
    return game;
}

static void compare_results(const crowd *c, const char *report)
{
    const double own = strtod(strchr(strstr(report, "\"accuracy\""), ' '), NULL);
    size_t agreed = 0;
    NF_EACH (const bot, b, c->bots) {
        const nf_room_state *state = &b->client->state;
        for (int i = 0; i < state->standings.count; i++) {
            const nf_standing *standing = &state->standings.items[i];
            agreed += !nf_starts_with_nocase(standing->name, "Bot") &&
                      standing->status == NF_STANDING_FINISHED &&
                      fabs(standing->accuracy - own) < 0.001;
        }
    }
    printf("%zu of %zu bots have the game's own result, %.2f%%\n", agreed, c->bots.count, own);
}

static void play_match(match *m, process game, const char *name)
{
    await(screen_showing() == PLAY_SCREEN);
    nf_sleep(500 * NF_MS); // The room's preview fades out.
    ear *e = ear_play();
    nf_thread_join(m->thread);
    press_and_wait("F7", 1);
    const char *report = run("sh", "-c", "cat home/replays/* && rm home/replays/*").out;
    ear_report(e, name, report);
    compare_results(&m->crowd, report);
    crowd_free(&m->crowd);
    kill(game.id, SIGTERM);
    finish_process(game);
}

static void measure_as_host(bad_link *link)
{
    match m = {{.speed = 1, .game = GAME_IS_HOST}, .link = link};
    setenv("NOTEFALL_HOST_ADDRESS", BAD_LINK_HOST, 1);
    const process game = open_online_screen();
    press("Return");
    press_and_wait("Return", 2);
    start_bots(&m);
    press_and_wait("F1", 1);
    press_and_wait("Return", 2);
    press_and_wait("F5", 2);
    press("F8");
    play_match(&m, game, "hosting 15 others");
}

static void measure_as_guest(bad_link *link)
{
    match m = {{.speed = 1, .game = GAME_IS_GUEST}, .link = link};
    const server_process server = start_server_process(BAD_LINK_HOST);
    assert_int_equal(notefall("online", "join", BAD_LINK_CUT_ADDRESS, "--name", "Ear").status, 0);
    start_bots(&m);
    const process game = open_online_screen();
    press("Down", "Down");
    press_and_wait("Return", 6);
    press("F5");
    play_match(&m, game, "a guest across the bad link");
    kill_server_process(server);
}

void measure_judging_in_a_match(void)
{
    bad_link link;
    if (bad_link_start(&link)) {
        ear_prepare();
        measure_as_host(&link);
        measure_as_guest(&link);
        printf("%d of the guest's %d packets were lost, and it was cut off for %d s\n", link.lost,
               link.lost + link.passed, BAD_LINK_CUT_SECONDS);
        bad_link_stop(&link);
    }
}
