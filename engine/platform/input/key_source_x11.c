// The X server's timestamps. A thread listens to the game's own window on a second connection, and
// notes when keys arrive (key_arrivals.h).
#include "platform/input/key_arrivals.h"

#include "base/memory.h"
#include "os/clock.h"

#include <SDL_syswm.h>
#include <poll.h>
#include <unistd.h>

typedef struct x11_keys {
    XKeyEvent raw; // The X event behind SDL's next key event; its type is 0 when there is none.
    Display *display;
    int stop_pipe[2];
    nf_thread *listener;
    nf_key_arrivals arrivals;
} x11_keys;

// A key's note is its X event, packed. Key codes start at 8, so it is never 0.
static uint64_t note_of(const XKeyEvent *key)
{
    return (uint64_t)(key->type == KeyPress) << 40 | (uint64_t)key->keycode << 32 |
           (uint32_t)key->time;
}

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
            nf_key_arrivals_add(&keys->arrivals, note_of(&event.xkey), wall_us);
        }
        poll(sources, NF_COUNT(sources), -1);
    }
}

// sdl2-compat turns these events off again whenever a subsystem starts, such as sound or pads.
static void ask_for_x11_events(void *state)
{
    (void)state;
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
}

static void *open_source(SDL_Window *window)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) {
        return NULL;
    }
    x11_keys *keys = NF_NEW(x11_keys);
    keys->arrivals = NF_NO_KEY_ARRIVALS;
    ask_for_x11_events(keys);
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

static nf_key_time time_of(void *state, const SDL_KeyboardEvent *key, uint64_t note,
                           int64_t seen_us)
{
    (void)key;
    x11_keys *keys = state;
    if (!note) {
        return (nf_key_time){0};
    }
    return nf_key_arrivals_time(&keys->arrivals, (nf_stamped_key){note, (uint32_t)note, seen_us},
                                "X11 stamps, refined", "X11 stamps, to 1 ms");
}

const nf_key_source nf_x11_key_source = {open_source, close_source, watch, time_of,
                                         .update = ask_for_x11_events};
