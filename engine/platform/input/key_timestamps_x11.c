// The X server stamps each key in whole milliseconds. For the fraction, a thread listens to the
// game's own window on a second connection, and notes when each key arrives. It does nothing
// else, so it is awake in microseconds even while the game is drawing.
#include "platform/input/key_timestamps.h"

#include "base/memory.h"
#include "os/clock.h"
#include "os/thread.h"

#include <SDL_syswm.h>
#include <poll.h>
#include <unistd.h>

enum {
    ARRIVALS = 128,
    MAX_AGE_MS = 5000, // Any older, and the server is on some other machine's clock.
    MAX_ARRIVAL_DELAY_US =
        1200, // An arrival this soon after the server's tick began was not held up.
};

typedef struct arrival {
    XKeyEvent key;
    int64_t wall_us;
} arrival;

struct nf_key_timestamps {
    XKeyEvent raw;  // The X event behind SDL's next key event; its type is 0 when there is none.
    bool is_remote; // The last key's stamp was from some other clock.
    Display *display;
    int stop_pipe[2];
    nf_thread *listener;
    nf_mutex mutex; // Guards the rest.
    arrival arrivals[ARRIVALS];
    size_t arrived;
};

static void listen_for_keys(void *context)
{
    nf_key_timestamps *timestamps = context;
    struct pollfd sources[] = {{ConnectionNumber(timestamps->display), POLLIN, 0},
                               {timestamps->stop_pipe[0], POLLIN, 0}};
    nf_thread_set_realtime();
    while (!sources[1].revents && !(sources[0].revents & (POLLHUP | POLLERR))) {
        int64_t wall_us = nf_wall_us();
        for (int count = XPending(timestamps->display); count > 0;
             count = XQLength(timestamps->display)) {
            XEvent event;
            XNextEvent(timestamps->display, &event);
            nf_mutex_lock(&timestamps->mutex);
            timestamps->arrivals[timestamps->arrived++ % ARRIVALS] = (arrival){event.xkey, wall_us};
            nf_mutex_unlock(&timestamps->mutex);
        }
        poll(sources, NF_COUNT(sources), -1);
    }
}

nf_key_timestamps *nf_key_timestamps_open(SDL_Window *window)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) {
        return NULL;
    }
    nf_key_timestamps *timestamps = NF_NEW(nf_key_timestamps);
    timestamps->mutex = (nf_mutex)NF_MUTEX_INIT;
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    XSync(info.info.x11.display, False); // The window must exist before another client names it.
    timestamps->display = XOpenDisplay(DisplayString(info.info.x11.display));
    if (timestamps->display && pipe(timestamps->stop_pipe) == 0) {
        XSelectInput(timestamps->display, info.info.x11.window, KeyPressMask | KeyReleaseMask);
        XSync(timestamps->display, False);
        timestamps->listener = nf_thread_start(listen_for_keys, timestamps);
    }
    return timestamps;
}

void nf_key_timestamps_close(nf_key_timestamps *timestamps)
{
    if (!timestamps) {
        return;
    }
    if (timestamps->listener) {
        close(timestamps->stop_pipe[1]);
        nf_thread_join(timestamps->listener);
        close(timestamps->stop_pipe[0]);
    }
    if (timestamps->display) {
        XCloseDisplay(timestamps->display);
    }
    free(timestamps);
}

static int64_t arrival_us(nf_key_timestamps *timestamps, const XKeyEvent *key, int64_t seen_us)
{
    nf_mutex_lock(&timestamps->mutex);
    for (size_t i = 0; i < NF_MIN(timestamps->arrived, ARRIVALS); i++) {
        const arrival *other = &timestamps->arrivals[i];
        if (other->key.type == key->type && other->key.time == key->time &&
            other->key.keycode == key->keycode) {
            seen_us = NF_MIN(seen_us, other->wall_us);
        }
    }
    nf_mutex_unlock(&timestamps->mutex);
    return seen_us;
}

static int64_t key_time_us(nf_key_timestamps *timestamps, const XKeyEvent *key, int64_t seen_us)
{
    int64_t arrived_us = arrival_us(timestamps, key, seen_us);
    uint32_t age_ms =
        (uint32_t)(seen_us / NF_MS) - (uint32_t)key->time; // Survives the 49-day wrap.
    timestamps->is_remote = age_ms > MAX_AGE_MS;
    if (timestamps->is_remote) {
        return arrived_us;
    }
    int64_t tick_us = (seen_us / NF_MS - age_ms) * NF_MS;
    return arrived_us < tick_us + MAX_ARRIVAL_DELAY_US ? NF_MAX(arrived_us, tick_us)
                                                       : tick_us + NF_MS / 2;
}

const char *nf_key_timestamps_source(const nf_key_timestamps *timestamps)
{
    if (!timestamps || (timestamps->is_remote && !timestamps->listener)) {
        return NF_KEYS_BY_ARRIVAL;
    }
    if (timestamps->is_remote) {
        return "a listening thread";
    }
    return timestamps->listener ? "X11 stamps, refined" : "X11 stamps, to 1 ms";
}

int64_t nf_key_timestamps_get(nf_key_timestamps *timestamps, const SDL_Event *event,
                              int64_t seen_us)
{
    if (!timestamps) {
        return seen_us;
    }
    if (event->type == SDL_SYSWMEVENT) { // SDL passes on each X event just before acting on it.
        timestamps->raw = event->syswm.msg->msg.x11.event.xkey;
    }
    bool matches = (event->type == SDL_KEYDOWN && timestamps->raw.type == KeyPress) ||
                   (event->type == SDL_KEYUP && timestamps->raw.type == KeyRelease);
    if (!matches) {
        return seen_us;
    }
    XKeyEvent key = timestamps->raw;
    timestamps->raw.type = 0;
    return key_time_us(timestamps, &key, seen_us);
}
