// zwp_idle_inhibit_v1. It has three requests and no events, so they are listed here, which spares
// the build a protocol compiler.
#include "platform/screen_saver.h"

#include "base/memory.h"

#include <SDL_syswm.h>
#include <wayland-client.h>

enum { DESTROY, CREATE_INHIBITOR };
static const struct wl_interface *const untyped[2];
static const struct wl_message requests[] = {
    {"destroy", "", (const struct wl_interface **)untyped},
    {"create_inhibitor", "no", (const struct wl_interface **)untyped}};
static const struct wl_interface manager_interface = {"zwp_idle_inhibit_manager_v1", 1,
                                                      .method_count = 2, .methods = requests};
static const struct wl_interface inhibitor_interface = {"zwp_idle_inhibitor_v1", 1,
                                                        .method_count = 1, .methods = requests};

// How `SDL_SysWMinfo.info.wl` starts. The headers of an SDL built without Wayland leave it out.
typedef struct wayland_window {
    struct wl_display *display;
    struct wl_surface *surface;
} wayland_window;

typedef struct idle_state {
    SDL_Window *window;
    struct wl_event_queue *queue;
    struct wl_proxy *manager, *inhibitor;
} idle_state;

static wayland_window native_window(SDL_Window *window)
{
    wayland_window native = {0};
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (SDL_GetWindowWMInfo(window, &info) && info.subsystem == SDL_SYSWM_WAYLAND) {
        memcpy(&native, &info.info, sizeof native);
    }
    return native;
}

static void on_global(void *data, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version)
{
    (void)version;
    idle_state *idle = data;
    if (!idle->manager && strcmp(interface, manager_interface.name) == 0) {
        idle->manager = wl_registry_bind(registry, name, &manager_interface, 1);
    }
}

static void on_global_removed(void *data, struct wl_registry *registry, uint32_t name)
{
    (void)data, (void)registry, (void)name;
}

static void find_manager(idle_state *idle, struct wl_display *display)
{
    static const struct wl_registry_listener listener = {on_global, on_global_removed};
    struct wl_display *wrapper = wl_proxy_create_wrapper(display);
    wl_proxy_set_queue((struct wl_proxy *)wrapper, idle->queue);
    struct wl_registry *registry = wl_display_get_registry(wrapper);
    wl_proxy_wrapper_destroy(wrapper);
    wl_registry_add_listener(registry, &listener, idle);
    wl_display_roundtrip_queue(display, idle->queue);
    wl_registry_destroy(registry);
}

static void destroy(struct wl_proxy *proxy)
{
    if (proxy) {
        wl_proxy_marshal(proxy, DESTROY);
        wl_proxy_destroy(proxy);
    }
}

static void close_inhibitor(void *state)
{
    idle_state *idle = state;
    destroy(idle->inhibitor);
    destroy(idle->manager);
    wl_event_queue_destroy(idle->queue);
    free(idle);
}

static void *open_inhibitor(SDL_Window *window)
{
    struct wl_display *display = native_window(window).display;
    if (!display) {
        return NULL;
    }
    idle_state *idle = NF_NEW(idle_state);
    idle->window = window;
    idle->queue = wl_display_create_queue(display);
    find_manager(idle, display);
    if (!idle->manager) {
        close_inhibitor(idle);
        return NULL;
    }
    return idle;
}

static void set_held(void *state, bool held)
{
    idle_state *idle = state;
    struct wl_surface *surface = native_window(idle->window).surface;
    destroy(idle->inhibitor);
    idle->inhibitor = held && surface
                          ? wl_proxy_marshal_constructor(idle->manager, CREATE_INHIBITOR,
                                                         &inhibitor_interface, NULL, surface)
                          : NULL;
}

const nf_idle_inhibitor nf_wayland_idle_inhibitor = {open_inhibitor, set_held, close_inhibitor};
