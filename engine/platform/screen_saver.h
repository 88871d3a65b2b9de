// Holding off the screen saver. SDL can, but on a Linux desktop that has no D-Bus service for it,
// SDL 2.26 and sdl2-compat never let go again.
#pragma once
#include "base/basics.h"

#include <SDL.h>

// A window system's own way to do it, which is used in place of SDL's.
typedef struct nf_idle_inhibitor {
    void *(*open)(SDL_Window *window); // Its state; NULL if it cannot serve this window.
    void (*set_held)(void *state, bool held);
    void (*close)(void *state);
} nf_idle_inhibitor;

extern const nf_idle_inhibitor nf_wayland_idle_inhibitor;

typedef struct nf_screen_saver {
    SDL_Window *window;
    const nf_idle_inhibitor *inhibitor;
    void *state; // NULL if SDL does the work.
    bool is_held;
} nf_screen_saver;

nf_screen_saver nf_screen_saver_open(SDL_Window *window);
void nf_screen_saver_close(nf_screen_saver *saver);               // Accepts a zeroed one.
void nf_screen_saver_set_held(nf_screen_saver *saver, bool held); // Cheap when nothing changes.
