// The X server stamps each key in whole milliseconds. For the fraction, a thread listens to the
// game's own window on a second connection, and notes when each key arrives. It does nothing
// else, so it is awake in microseconds even while the game is drawing.
#include "platform/input/key_source.h"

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

typedef struct x11_keys {
    XKeyEvent raw; // The X event behind SDL's next key event; its type is 0 when there is none.
    Display *display;
    int stop_pipe[2];
    nf_thread *listener;
    nf_mutex mutex; // Guards the rest.
    arrival arrivals[ARRIVALS];
    size_t arrived;
} x11_keys;

static void listen_for_keys(void *context)
{
    x11_keys *keys = context;
    struct pollfd sources[] = {{ConnectionNumber(keys->display), POLLIN, 0},
                               {keys->stop_pipe[0], POLLIN, 0}};
    nf_thread_set_realtime();
    while (!sources[1].revents && !(sources[0].revents & (POLLHUP | POLLERR))) {
        int64_t wall_us = nf_wall_us();
        for (int count = XPending(keys->display); count > 0; count = XQLength(keys->display)) {
            XEvent event;
            XNextEvent(keys->display, &event);
            nf_mutex_lock(&keys->mutex);
            keys->arrivals[keys->arrived++ % ARRIVALS] = (arrival){event.xkey, wall_us};
            nf_mutex_unlock(&keys->mutex);
        }
        poll(sources, NF_COUNT(sources), -1);
    }
}

static void *open_source(SDL_Window *window)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) {
        return NULL;
    }
    x11_keys *keys = NF_NEW(x11_keys);
    keys->mutex = (nf_mutex)NF_MUTEX_INIT;
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    XSync(info.info.x11.display, False); // The window must exist before another client names it.
    keys->display = XOpenDisplay(DisplayString(info.info.x11.display));
    if (keys->display && pipe(keys->stop_pipe) == 0) {
        XSelectInput(keys->display, info.info.x11.window, KeyPressMask | KeyReleaseMask);
        XSync(keys->display, False);
        keys->listener = nf_thread_start(listen_for_keys, keys);
    }
    return keys;
}

static void close_source(void *state)
{
    x11_keys *keys = state;
    if (keys->listener) {
        close(keys->stop_pipe[1]);
        nf_thread_join(keys->listener);
        close(keys->stop_pipe[0]);
    }
    if (keys->display) {
        XCloseDisplay(keys->display);
    }
    free(keys);
}

// A key's note is its X event, packed. Key codes start at 8, so it is never 0.
static uint64_t note_of(const XKeyEvent *key)
{
    return (uint64_t)(key->type == KeyPress) << 40 | (uint64_t)key->keycode << 32 |
           (uint32_t)key->time;
}

// SDL passes on each X event just before acting on it.
static uint64_t watch(void *state, const SDL_Event *event)
{
    x11_keys *keys = state;
    if (event->type == SDL_SYSWMEVENT) {
        keys->raw = event->syswm.msg->msg.x11.event.xkey;
    }
    if ((event->type != SDL_KEYDOWN || keys->raw.type != KeyPress) &&
        (event->type != SDL_KEYUP || keys->raw.type != KeyRelease)) {
        return 0;
    }
    const uint64_t note = note_of(&keys->raw);
    keys->raw.type = 0;
    return note;
}

// When the listener got this key; INT64_MAX if it has not.
static int64_t arrival_us(x11_keys *keys, uint64_t note)
{
    int64_t wall_us = INT64_MAX;
    nf_mutex_lock(&keys->mutex);
    for (size_t i = 0; i < NF_MIN(keys->arrived, ARRIVALS); i++) {
        if (note_of(&keys->arrivals[i].key) == note) {
            wall_us = NF_MIN(wall_us, keys->arrivals[i].wall_us);
        }
    }
    nf_mutex_unlock(&keys->mutex);
    return wall_us;
}

static nf_key_time time_of(void *state, const SDL_KeyboardEvent *key, uint64_t note,
                           int64_t seen_us)
{
    (void)key;
    x11_keys *keys = state;
    if (!note) {
        return (nf_key_time){0};
    }
    const int64_t arrived_us = NF_MIN(arrival_us(keys, note), seen_us);
    const uint32_t age_ms = (uint32_t)(seen_us / NF_MS) - (uint32_t)note; // It survives the wrap.
    if (age_ms > MAX_AGE_MS) {
        return (nf_key_time){arrived_us, keys->listener ? "a listening thread" : NULL};
    }
    const int64_t tick_us = (seen_us / NF_MS - age_ms) * NF_MS;
    if (arrived_us < tick_us + MAX_ARRIVAL_DELAY_US) {
        return (nf_key_time){NF_MAX(arrived_us, tick_us), "X11 stamps, refined"};
    }
    return (nf_key_time){tick_us + NF_MS / 2, "X11 stamps, to 1 ms"};
}

const nf_key_source nf_x11_key_source = {open_source, close_source, watch, time_of};
