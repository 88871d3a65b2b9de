#include "bench/ear.h"

#include "support/desktop.h"
#include "support/sound.h"
#include "support/videos.h"

#include "os/clock.h"
#include "os/thread.h"

#include <X11/extensions/XTest.h>
#include <X11/keysym.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RATE = 48000, CLICKS = 120, LEAD_IN = 8, LOUD = 1300, MAX_PACKETS = 200000 };
#define PERIOD_US INT64_C(250317) // Not a multiple of a frame, a buffer or a millisecond.

struct ear {
    int64_t click_frames[CLICKS];
    struct {
        int64_t frames, wall_us;
    } packets[MAX_PACKETS];
    size_t packet_count;
    atomic_int clicks;
    _Atomic int64_t last_click_us;
    int64_t presses_us[CLICKS];
};

// Threads and processes inherit it, so it is off whenever a game or a bot starts.
static void set_real_time(bool is_on)
{
    const struct sched_param priority = {is_on ? sched_get_priority_min(SCHED_FIFO) : 0};
    pthread_setschedparam(pthread_self(), is_on ? SCHED_FIFO : SCHED_OTHER, &priority);
}

static void record_clicks(void *context)
{
    ear *e = context;
    const int sink = open("heard", O_RDONLY);
    int16_t samples[4096];
    int64_t frames = 0;
    nf_thread_set_realtime();
    for (ssize_t size;
         (size = read(sink, samples, sizeof samples)) > 0 && e->packet_count < MAX_PACKETS;) {
        const int64_t now_us = nf_wall_us();
        for (ssize_t i = 0; i < size / 2; i++, frames++) {
            const bool is_new =
                e->clicks == 0 || frames - e->click_frames[e->clicks - 1] > RATE / 10;
            if (abs(samples[i]) > LOUD && is_new && e->clicks < CLICKS) {
                e->click_frames[e->clicks] = frames;
                e->last_click_us = now_us;
                e->clicks++;
            }
        }
        e->packets[e->packet_count].frames = frames;
        e->packets[e->packet_count++].wall_us = now_us;
    }
    close(sink);
}

// When a click was played. Packets can be late but never early, so this takes the earliest estimate
// from the packets within 50 ms of it.
static int64_t click_wall_us(const ear *e, int click)
{
    int64_t earliest_us = NF_FOREVER;
    for (size_t i = 0; i < e->packet_count; i++) {
        const int64_t after = e->packets[i].frames - e->click_frames[click];
        if (llabs(after) < RATE / 20) {
            earliest_us = NF_MIN(earliest_us, e->packets[i].wall_us - after * NF_SECOND / RATE);
        }
    }
    return earliest_us;
}

static void press_on_each_click(ear *e)
{
    Display *display = XOpenDisplay(NULL);
    const KeyCode key = XKeysymToKeycode(display, XK_d);
    await(e->clicks > 0);
    for (int click = LEAD_IN; click < CLICKS; click++) {
        for (const int64_t until_us = nf_wall_us() + 5 * NF_SECOND;
             e->clicks < click && nf_wall_us() < until_us;) {
            nf_sleep(5 * NF_MS);
        }
        nf_sleep_until(e->last_click_us + PERIOD_US - 10 * NF_MS);
        e->presses_us[click] = nf_wall_us();
        XTestFakeKeyEvent(display, key, True, 0);
        XSync(display, False);
        nf_sleep(40 * NF_MS);
        XTestFakeKeyEvent(display, key, False, 0);
        XSync(display, False);
    }
    XCloseDisplay(display);
}

ear *ear_play(void)
{
    ear *e = NF_NEW(ear);
    set_real_time(true);
    nf_thread *listener = nf_thread_start(record_clicks, e);
    const process recorder = start("sh", "-c",
                                   "exec parec -d ear.monitor --format=s16le --rate=48000 "
                                   "--channels=1 --latency-msec=1 >heard");
    press_on_each_click(e);
    nf_sleep(PERIOD_US); // For the packets after the last click.
    kill(recorder.id, SIGTERM);
    nf_thread_join(listener);
    set_real_time(false);
    return e;
}

void ear_report(ear *e, const char *name, const char *game_report)
{
    measurements errors = {0};
    const char *next = game_report;
    for (int click = LEAD_IN; click < e->clicks && (next = strstr(next + 1, "\"offset_ms\": "));
         click++) {
        const char *number = strchr(next, ' ') + 1;
        if (*number != 'n') {
            NF_PUSH(errors, strtod(number, NULL) -
                                (double)(e->presses_us[click] - click_wall_us(e, click)) / NF_MS);
        }
    }
    const double median = percentile(&errors, 50);
    NF_EACH (double, error, errors) {
        *error = fabs(*error - median);
    }
    printf("judging by ear, %s: p95 %.2f ms, worst %.2f, from a median of %.1f, over %zu of %d "
           "notes\n",
           name, percentile(&errors, 95), percentile(&errors, 100), median, errors.count,
           CLICKS - LEAD_IN);
    free(errors.items);
    free(e);
}

void ear_use_video(bool is_on)
{
    write_json("home/settings.json", keep(nf_string_printf("{'even_loudness': false, 'videos': %s}",
                                                           is_on ? "true" : "false")));
}

void ear_prepare(void)
{
    nf_text chart = {0};
    nf_text_add(&chart,
                "{'audio': 'a.ogg', 'video': [{'file': 'v.mp4', 'end': 'loop'}], 'notes': [");
    for (int click = LEAD_IN; click < CLICKS; click++) {
        nf_text_printf(&chart, "{'time': %.6f, 'lane': 0},", 1 + nf_seconds(click * PERIOD_US));
    }
    nf_text_add(&chart, "]}");
    write_json(EAR_CHART, keep(chart.items));
    ear_use_video(false);
    write_busy_video("song/v.mp4", 10);
    write_clicks((click_track){"song/a.ogg", VORBIS, 44100, 2,
                               1 + nf_seconds(CLICKS * PERIOD_US) - 0.1, 1, nf_seconds(PERIOD_US)});
    assert_int_equal(mkfifo("heard", 0600), 0);
    set_real_time(true);
    start_desktop();
    start_sound_server();
    set_real_time(false);
}
