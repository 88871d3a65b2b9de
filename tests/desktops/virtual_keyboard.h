// A keyboard for a wlroots compositor, with a US layout. It stamps keys as libinput does.
#pragma once
#include "base/basics.h"

typedef struct virtual_keyboard {
    struct wl_display *display;
    struct wl_proxy *seat, *manager, *device;
} virtual_keyboard;

virtual_keyboard virtual_keyboard_open(void);
void virtual_keyboard_close(virtual_keyboard *keyboard);
// `code` is from linux/input-event-codes.h. Returns once the compositor has taken the key.
void virtual_keyboard_send(virtual_keyboard *keyboard, uint32_t code, bool down, uint32_t stamp_ms);
