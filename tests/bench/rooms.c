// Whole matches of bots: with 500 players, and across a bad link.
#include "bench/bad_link.h"
#include "bench/crowd.h"

#include "os/clock.h"
#include "os/network.h"

static crowd make_crowd(int notes, double speed)
{
    crowd c = {.chart = steady_chart(notes), .speed = speed};
    nf_chart_modify(&c.chart, 0, 0);
    return c;
}

static double cpu_seconds(pid_t id)
{
    const char *field = strrchr(contents(keep(nf_string_printf("/proc/%d/stat", (int)id))), ')');
    for (int i = 0; i < 12; i++) {
        field = strchr(field + 1, ' ');
    }
    char *system_ticks;
    const double user_ticks = strtod(field, &system_ticks);
    return (user_ticks + strtod(system_ticks, NULL)) / 100;
}

void measure_full_rooms(void)
{
    enum { PLAYERS = 500, NOTES = 3000, SPEED = 5, LONGEST_SECONDS = 180 };
    nf_raise_open_file_limit();
    const server_process server = start_server_process("0");
    printf("An empty server: %.0f MiB\n", peak_mib(server.process.id));
    crowd c = make_crowd(NOTES, SPEED);
    while (c.bots.count < PLAYERS) {
        crowd_add_bot(&c, server.url);
    }
    const int64_t began_us = nf_wall_us();
    const double cpu_before = cpu_seconds(server.process.id);
    while (crowd_update(&c) && nf_wall_us() - began_us < LONGEST_SECONDS * NF_SECOND) {
    }
    printf("%d players, with %d notes each: a peak of %.0f MiB, and %.0f%% of a core\n", PLAYERS,
           NOTES, peak_mib(server.process.id),
           100 * (cpu_seconds(server.process.id) - cpu_before) /
               nf_seconds(nf_wall_us() - began_us));
    crowd_report(&c);
    crowd_free(&c);
    kill_server_process(server);
}

void measure_bad_link(void)
{
    enum { PLAYERS = 8, NOTES = 800, LONGEST_SECONDS = 150 };
    bad_link link;
    if (!bad_link_start(&link)) {
        return;
    }
    const server_process server = start_server_process(BAD_LINK_HOST);
    crowd c = make_crowd(NOTES, 1);
    while (c.bots.count < PLAYERS) {
        crowd_add_bot(&c, keep(nf_string_printf("10.77.0.%zu", c.bots.count + 2)));
    }
    const int64_t began_us = nf_wall_us();
    while (crowd_update(&c) && nf_wall_us() - began_us < LONGEST_SECONDS * NF_SECOND) {
        bad_link_follow_match(&link, crowd_second(&c));
    }
    printf("%d players, 200 ms each way, %d of %d packets lost, and the host cut off for %d s\n",
           PLAYERS, link.lost, link.lost + link.passed, BAD_LINK_CUT_SECONDS);
    crowd_report(&c);
    crowd_free(&c);
    kill_server_process(server);
    bad_link_stop(&link);
}
