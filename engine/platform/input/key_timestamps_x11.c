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
    PROMPT_US = 1200,  // An arrival this soon after the server's tick began was not held up.
};

typedef struct arrival {
    XKeyEvent key;
    int64_t wall_us;
} arrival;

struct nf_key_timestamps {
    XKeyEvent raw;   // The X event behind SDL's next key event; its type is 0 when there is none.
    bool is_foreign; // The last key's stamp was from some other clock.
    Display *display;
    int stop_pipe[2];
    nf_thread *listener;
    nf_mutex mutex; // Guards the rest.
    arrival arrivals[ARRIVALS];
    size_t arrived;
};

static void listen_for_keys(void *context)
{
    nf_key_timestamps *clock = context;
    struct pollfd sources[] = {{ConnectionNumber(clock->display), POLLIN, 0},
                               {clock->stop_pipe[0], POLLIN, 0}};
    nf_thread_set_realtime();
    while (!sources[1].revents && !(sources[0].revents & (POLLHUP | POLLERR))) {
        int64_t wall_us = nf_wall_us();
        for (int count = XPending(clock->display); count > 0; count = XQLength(clock->display)) {
            XEvent event;
            XNextEvent(clock->display, &event);
            nf_mutex_lock(&clock->mutex);
            clock->arrivals[clock->arrived++ % ARRIVALS] = (arrival){event.xkey, wall_us};
            nf_mutex_unlock(&clock->mutex);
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
    nf_key_timestamps *clock = NF_NEW(nf_key_timestamps);
    clock->mutex = (nf_mutex)NF_MUTEX_INIT;
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    XSync(info.info.x11.display, False); // The window must exist before another client names it.
    clock->display = XOpenDisplay(DisplayString(info.info.x11.display));
    if (clock->display && pipe(clock->stop_pipe) == 0) {
        XSelectInput(clock->display, info.info.x11.window, KeyPressMask | KeyReleaseMask);
        XSync(clock->display, False);
        clock->listener = nf_thread_start(listen_for_keys, clock);
    }
    return clock;
}

void nf_key_timestamps_close(nf_key_timestamps *clock)
{
    if (!clock) {
        return;
    }
    if (clock->listener) {
        close(clock->stop_pipe[1]);
        nf_thread_join(clock->listener);
        close(clock->stop_pipe[0]);
    }
    if (clock->display) {
        XCloseDisplay(clock->display);
    }
    free(clock);
}

static int64_t first_seen(nf_key_timestamps *clock, const XKeyEvent *key, int64_t seen_us)
{
    nf_mutex_lock(&clock->mutex);
    for (size_t i = 0; i < NF_MIN(clock->arrived, ARRIVALS); i++) {
        const arrival *other = &clock->arrivals[i];
        if (other->key.type == key->type && other->key.time == key->time &&
            other->key.keycode == key->keycode) {
            seen_us = NF_MIN(seen_us, other->wall_us);
        }
    }
    nf_mutex_unlock(&clock->mutex);
    return seen_us;
}

static int64_t happened_at(nf_key_timestamps *clock, const XKeyEvent *key, int64_t seen_us)
{
    int64_t arrived_us = first_seen(clock, key, seen_us);
    uint32_t age_ms =
        (uint32_t)(seen_us / NF_MS) - (uint32_t)key->time; // Survives the 49-day wrap.
    clock->is_foreign = age_ms > MAX_AGE_MS;
    if (clock->is_foreign) {
        return arrived_us;
    }
    int64_t tick_us = (seen_us / NF_MS - age_ms) * NF_MS;
    return arrived_us < tick_us + PROMPT_US ? NF_MAX(arrived_us, tick_us) : tick_us + NF_MS / 2;
}

const char *nf_key_timestamps_source(const nf_key_timestamps *clock)
{
    if (!clock || (clock->is_foreign && !clock->listener)) {
        return NF_KEYS_BY_ARRIVAL;
    }
    return clock->is_foreign ? "a listening thread"
           : clock->listener ? "X11 stamps, refined"
                             : "X11 stamps, to 1 ms";
}

int64_t nf_key_timestamps_get(nf_key_timestamps *clock, const SDL_Event *event, int64_t seen_us)
{
    if (!clock) {
        return seen_us;
    }
    if (event->type == SDL_SYSWMEVENT) { // SDL passes on each X event just before acting on it.
        clock->raw = event->syswm.msg->msg.x11.event.xkey;
    }
    bool matches = (event->type == SDL_KEYDOWN && clock->raw.type == KeyPress) ||
                   (event->type == SDL_KEYUP && clock->raw.type == KeyRelease);
    if (!matches) {
        return seen_us;
    }
    XKeyEvent key = clock->raw;
    clock->raw.type = 0;
    return happened_at(clock, &key, seen_us);
}
