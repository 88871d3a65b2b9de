// A window system's own record of when keys moved. Each has a file, and the build chooses which are
// there. See key_timestamps.h.
#pragma once
#include "base/basics.h"

#include <SDL.h>

typedef struct nf_key_time {
    int64_t wall_us;
    const char *method; // In words for a player. NULL if the source knows nothing of this key.
} nf_key_time;

typedef struct nf_key_source {
    void *(*open)(SDL_Window *window); // Its state; NULL if the window is another system's.
    void (*close)(void *state);
    // Optional. It sees every event as SDL queues it, and what it returns for a key is that key's
    // `note` below.
    uint64_t (*watch)(void *state, const SDL_Event *event);
    // Called once for each key, in order. SDL saw the key at `seen_us`.
    nf_key_time (*time_of)(void *state, const SDL_KeyboardEvent *key, uint64_t note,
                           int64_t seen_us);
    void (*update)(void *state); // Optional. Called at least once a frame.
    // Optional. See nf_window_block_logo_key.
    void (*block_logo_key)(void *state, bool blocked);
} nf_key_source;

extern const nf_key_source nf_win32_key_source;
extern const nf_key_source nf_x11_key_source;
extern const nf_key_source nf_wayland_key_source;
