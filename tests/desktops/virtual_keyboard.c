#include "desktops/virtual_keyboard.h"

#include "support/sandbox.h"

#include <fcntl.h>
#include <unistd.h>
#include <wayland-client.h>

// Debian packages no description of zwp_virtual_keyboard_v1, so the requests in use are listed
// here.
enum { CREATE = 0, KEYMAP = 0, KEY = 1 };
static const struct wl_interface *const no_types[3];
#define NO_TYPES ((const struct wl_interface **)no_types)
static const struct wl_message device_requests[] = {{"keymap", "uhu", NO_TYPES},
                                                    {"key", "uuu", NO_TYPES}};
static const struct wl_message manager_requests[] = {{"create_virtual_keyboard", "on", NO_TYPES}};
static const struct wl_interface device_interface = {"zwp_virtual_keyboard_v1", 1, 2,
                                                     device_requests,           0, NULL};
static const struct wl_interface manager_interface = {
    "zwp_virtual_keyboard_manager_v1", 1, 1, manager_requests, 0, NULL};

static void on_global(void *data, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version)
{
    (void)version;
    virtual_keyboard *keyboard = data;
    if (strcmp(interface, wl_seat_interface.name) == 0) {
        keyboard->seat = wl_registry_bind(registry, name, &wl_seat_interface, 1);
    } else if (strcmp(interface, manager_interface.name) == 0) {
        keyboard->manager = wl_registry_bind(registry, name, &manager_interface, 1);
    }
}

static void send_keymap(virtual_keyboard *keyboard)
{
    static const char keymap[] = "xkb_keymap { xkb_keycodes { include \"evdev\" };"
                                 "xkb_types { include \"complete\" };"
                                 "xkb_compat { include \"complete\" };"
                                 "xkb_symbols { include \"pc+us\" }; };";
    write_bytes("keymap", keymap, sizeof keymap);
    const int file = open("keymap", O_RDONLY);
    wl_proxy_marshal(keyboard->device, KEYMAP, WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1, file,
                     (uint32_t)sizeof keymap);
    close(file);
}

virtual_keyboard virtual_keyboard_open(void)
{
    static const struct wl_registry_listener listener = {.global = on_global};
    virtual_keyboard keyboard = {.display = wl_display_connect(NULL)};
    assert_non_null(keyboard.display);
    struct wl_registry *registry = wl_display_get_registry(keyboard.display);
    wl_registry_add_listener(registry, &listener, &keyboard);
    wl_display_roundtrip(keyboard.display);
    wl_registry_destroy(registry);
    assert_true(keyboard.seat && keyboard.manager);
    keyboard.device = wl_proxy_marshal_constructor(keyboard.manager, CREATE, &device_interface,
                                                   keyboard.seat, NULL);
    send_keymap(&keyboard);
    assert_true(wl_display_roundtrip(keyboard.display) >= 0);
    return keyboard;
}

void virtual_keyboard_close(virtual_keyboard *keyboard)
{
    wl_proxy_destroy(keyboard->device);
    wl_proxy_destroy(keyboard->manager);
    wl_proxy_destroy(keyboard->seat);
    wl_display_disconnect(keyboard->display);
}

void virtual_keyboard_send(virtual_keyboard *keyboard, uint32_t code, bool down, uint32_t stamp_ms)
{
    wl_proxy_marshal(keyboard->device, KEY, stamp_ms, code, (uint32_t)down);
    assert_true(wl_display_roundtrip(keyboard->display) >= 0);
}
