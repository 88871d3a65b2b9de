// SDL drops the compositor's timestamps, so the game asks the seat for two more keyboards, and the
// compositor sends each key to all three. One is on SDL's own event queue, where a key's stamp
// comes right beside SDL's event: that pairs them, whatever the keymap. The other has a queue and a
// thread of its own, which notes when keys arrive (key_arrivals.h).
#include "platform/input/key_arrivals.h"

#include "base/memory.h"
#include "os/clock.h"

#include <SDL_syswm.h>
#include <poll.h>
#include <unistd.h>
#include <wayland-client.h>

enum { STAMPS = 256, SEAT_VERSION = WL_SEAT_RELEASE_SINCE_VERSION };
#define PAIR_WITHIN_US                                                                             \
    (100 * NF_MS) // The two are microseconds apart, unless the thread is held up.

typedef struct stamp {
    uint32_t serial, time_ms;
    bool is_down, is_paired;
    int64_t dispatched_us;
} stamp;

// The keyboard of the first seat, whenever it has one.
typedef struct keyboard {
    struct wl_registry *registry;
    struct wl_seat *seat;
    struct wl_keyboard *device;
    void (*on_key)(void *context, stamp key);
    void *context;
} keyboard;

typedef struct wayland_keys {
    struct wl_display *display;
    keyboard beside_sdl;
    stamp stamps[STAMPS];
    _Atomic uint64_t stamp_count; // Any thread may push an event, and so call `watch`.

    struct wl_event_queue *queue;
    keyboard on_thread;
    int stop_pipe[2];
    nf_thread *listener;
    nf_key_arrivals arrivals;
} wayland_keys;

// ---- A keyboard

static void on_keymap(void *data, struct wl_keyboard *device, uint32_t format, int32_t file,
                      uint32_t size)
{
    (void)data, (void)device, (void)format, (void)size;
    close(file);
}

static void on_enter(void *data, struct wl_keyboard *device, uint32_t serial,
                     struct wl_surface *surface, struct wl_array *held)
{
    (void)data, (void)device, (void)serial, (void)surface, (void)held;
}

static void on_leave(void *data, struct wl_keyboard *device, uint32_t serial,
                     struct wl_surface *surface)
{
    (void)data, (void)device, (void)serial, (void)surface;
}

static void on_key(void *data, struct wl_keyboard *device, uint32_t serial, uint32_t time_ms,
                   uint32_t code, uint32_t state)
{
    (void)device, (void)code;
    const keyboard *board = data;
    board->on_key(board->context, (stamp){serial, time_ms, state == WL_KEYBOARD_KEY_STATE_PRESSED,
                                          .dispatched_us = nf_wall_us()});
}

static void on_modifiers(void *data, struct wl_keyboard *device, uint32_t serial, uint32_t held,
                         uint32_t latched, uint32_t locked, uint32_t group)
{
    (void)data, (void)device, (void)serial, (void)held, (void)latched, (void)locked, (void)group;
}

static void on_repeat_info(void *data, struct wl_keyboard *device, int32_t rate, int32_t delay)
{
    (void)data, (void)device, (void)rate, (void)delay;
}

static void release_device(keyboard *board)
{
    if (board->device) {
        wl_keyboard_release(board->device);
        board->device = NULL;
    }
}

static void on_capabilities(void *data, struct wl_seat *seat, uint32_t capabilities)
{
    static const struct wl_keyboard_listener listener = {on_keymap, on_enter,     on_leave,
                                                         on_key,    on_modifiers, on_repeat_info};
    keyboard *board = data;
    if (!(capabilities & WL_SEAT_CAPABILITY_KEYBOARD)) {
        release_device(board);
    } else if (!board->device) {
        board->device = wl_seat_get_keyboard(seat);
        wl_keyboard_add_listener(board->device, &listener, board);
    }
}

static void on_seat_name(void *data, struct wl_seat *seat, const char *name)
{
    (void)data, (void)seat, (void)name;
}

static void on_global(void *data, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version)
{
    static const struct wl_seat_listener listener = {on_capabilities, on_seat_name};
    keyboard *board = data;
    if (!board->seat && version >= SEAT_VERSION && strcmp(interface, wl_seat_interface.name) == 0) {
        board->seat = wl_registry_bind(registry, name, &wl_seat_interface, SEAT_VERSION);
        wl_seat_add_listener(board->seat, &listener, board);
    }
}

static void on_global_removed(void *data, struct wl_registry *registry, uint32_t name)
{
    (void)data, (void)registry, (void)name;
}

// `queue` is NULL for SDL's.
static void open_keyboard(keyboard *board, struct wl_display *display, struct wl_event_queue *queue)
{
    static const struct wl_registry_listener listener = {on_global, on_global_removed};
    struct wl_display *wrapper = wl_proxy_create_wrapper(display);
    wl_proxy_set_queue((struct wl_proxy *)wrapper, queue);
    board->registry = wl_display_get_registry(wrapper);
    wl_proxy_wrapper_destroy(wrapper);
    wl_registry_add_listener(board->registry, &listener, board);
}

static void close_keyboard(keyboard *board)
{
    release_device(board);
    if (board->seat) {
        wl_seat_release(board->seat);
    }
    wl_registry_destroy(board->registry);
}

// ---- The source

static void keep_stamp(void *context, stamp key)
{
    wayland_keys *keys = context;
    keys->stamps[keys->stamp_count++ % STAMPS] = key;
}

static void note_arrival(void *arrivals, stamp key)
{
    nf_key_arrivals_add(arrivals, key.serial, key.dispatched_us);
}

static void listen_for_keys(void *context)
{
    wayland_keys *keys = context;
    struct pollfd sources[] = {{wl_display_get_fd(keys->display), POLLIN, 0},
                               {keys->stop_pipe[0], POLLIN, 0}};
    nf_thread_set_realtime();
    while (!sources[1].revents && !(sources[0].revents & (POLLHUP | POLLERR)) &&
           wl_display_dispatch_queue_pending(keys->display, keys->queue) >= 0) {
        if (wl_display_prepare_read_queue(keys->display, keys->queue) != 0) {
            continue;
        }
        wl_display_flush(keys->display);
        if (poll(sources, NF_COUNT(sources), -1) > 0 && (sources[0].revents & POLLIN)) {
            wl_display_read_events(keys->display);
        } else {
            wl_display_cancel_read(keys->display);
        }
    }
}

static void *open_source(SDL_Window *window)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_WAYLAND) {
        return NULL;
    }
    wayland_keys *keys = NF_NEW(wayland_keys);
    // It is `info.info.wl.display`, which the headers of an SDL built without Wayland leave out.
    memcpy(&keys->display, &info.info, sizeof(void *));
    keys->arrivals = NF_NO_KEY_ARRIVALS;
    keys->queue = wl_display_create_queue(keys->display);
    keys->beside_sdl = (keyboard){.on_key = keep_stamp, .context = keys};
    keys->on_thread = (keyboard){.on_key = note_arrival, .context = &keys->arrivals};
    open_keyboard(&keys->beside_sdl, keys->display, NULL);
    open_keyboard(&keys->on_thread, keys->display, keys->queue);
    if (pipe(keys->stop_pipe) == 0) {
        keys->listener = nf_thread_start(listen_for_keys, keys);
    }
    return keys;
}

static void close_source(void *state)
{
    wayland_keys *keys = state;
    if (keys->listener) {
        close(keys->stop_pipe[1]);
        nf_thread_join(keys->listener);
        close(keys->stop_pipe[0]);
    }
    close_keyboard(&keys->on_thread);
    close_keyboard(&keys->beside_sdl);
    wl_event_queue_destroy(keys->queue);
    free(keys);
}

// A key's note is how many stamps came before it.
static uint64_t watch(void *state, const SDL_Event *event)
{
    (void)event;
    const wayland_keys *keys = state;
    return keys->stamp_count;
}

// Some stamps have no key, as when an input method took it, and SDL makes up keys that have no
// stamp. NULL if this stamp cannot be this key's.
static stamp *stamp_if_fits(wayland_keys *keys, uint64_t index, bool is_down, int64_t seen_us)
{
    stamp *found = &keys->stamps[index % STAMPS];
    const bool fits = index < keys->stamp_count && keys->stamp_count - index <= STAMPS &&
                      !found->is_paired && found->is_down == is_down &&
                      llabs(found->dispatched_us - seen_us) < PAIR_WITHIN_US;
    return fits ? found : NULL;
}

// The compositor chooses which keyboard hears first, so the stamp is just before or just after.
static nf_key_time time_of(void *state, const SDL_KeyboardEvent *key, uint64_t note,
                           int64_t seen_us)
{
    wayland_keys *keys = state;
    const bool is_down = key->type == SDL_KEYDOWN;
    stamp *found = stamp_if_fits(keys, note - 1, is_down, seen_us);
    found = found ? found : stamp_if_fits(keys, note, is_down, seen_us);
    if (!found) {
        return (nf_key_time){0};
    }
    found->is_paired = true;
    return nf_key_arrivals_time(&keys->arrivals,
                                (nf_stamped_key){found->serial, found->time_ms, seen_us},
                                "Wayland stamps, refined", "Wayland stamps, to 1 ms");
}

const nf_key_source nf_wayland_key_source = {open_source, close_source, watch, .time_of = time_of};
