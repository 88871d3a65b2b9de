// Measures judging error in the real game. A thread records the audio output, a key is pressed on
// each click in it, and each judged offset is compared with how early or late the press really was.
#include "bench/bench.h"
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

typedef struct ear {
    int64_t click_frames[CLICKS];
    struct {
        int64_t frames, wall_us;
    } packets[MAX_PACKETS];
    size_t packet_count;
    atomic_int clicks;
    _Atomic int64_t last_click_us;
    int64_t presses_us[CLICKS];
} ear;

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

static void report(const ear *e, const char *name)
{
    measurements errors = {0};
    const char *next = contents("r.json");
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
}

static void measure_at_rate(const char *name, const char *fps, const char *preload)
{
    ear *e = NF_NEW(ear);
    nf_thread *listener = nf_thread_start(record_clicks, e);
    const process recorder = start("sh", "-c",
                                   "exec parec -d ear.monitor --format=s16le --rate=48000 "
                                   "--channels=1 --latency-msec=1 >heard");
    // The benchmark may have real-time priority, but the game runs at normal priority.
    const process game = start("chrt", "--other", "0", "env", preload, NF_PROGRAM, "play", "c.json",
                               "--fps", fps, "--report", "r.json");
    press_on_each_click(e);
    assert_int_equal(finish_process(game).status, 0);
    kill(recorder.id, SIGTERM);
    nf_thread_join(listener);
    report(e, name);
    free(e);
}

void measure_judging_error(void)
{
    nf_text chart = {0};
    nf_text_add(&chart,
                "{'audio': 'a.ogg', 'video': [{'file': 'v.mp4', 'end': 'loop'}], 'notes': [");
    for (int click = LEAD_IN; click < CLICKS; click++) {
        nf_text_printf(&chart, "{'time': %.6f, 'lane': 0},", 1 + nf_seconds(click * PERIOD_US));
    }
    nf_text_add(&chart, "]}");
    write_json("c.json", keep(chart.items));
    write_json("home/settings.json", "{'even_loudness': false, 'videos': false}");
    write_busy_video("v.mp4", 10);
    write_clicks((click_track){"a.ogg", VORBIS, 44100, 2, 1 + nf_seconds(CLICKS * PERIOD_US) - 0.1,
                               1, nf_seconds(PERIOD_US)});
    assert_int_equal(mkfifo("heard", 0600), 0);
    struct sched_param priority = {.sched_priority = sched_get_priority_min(SCHED_FIFO)};
    pthread_setschedparam(pthread_self(), SCHED_FIFO, &priority); // The servers inherit it.
    start_desktop();
    start_sound_server();
    measure_at_rate("30 fps", "30", "LD_PRELOAD=");
    measure_at_rate("60 fps", "60", "LD_PRELOAD=");
    measure_at_rate("240 fps", "240", "LD_PRELOAD=");
    measure_at_rate("through hitches", "60", "LD_PRELOAD=" NF_HITCHES);
    write_json("home/settings.json", "{'even_loudness': false, 'videos': true}");
    measure_at_rate("60 fps with a 720p video", "60", "LD_PRELOAD=");
    pthread_setschedparam(pthread_self(), SCHED_OTHER, &(struct sched_param){0});
}
