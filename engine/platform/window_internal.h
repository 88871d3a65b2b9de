// The window's state, shared by window.c and window_events.c.
#pragma once
#include "platform/input/key_timestamps.h"
#include "platform/input/pad_thread.h"
#include "platform/screen_saver.h"
#include "platform/window.h"

struct nf_window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    nf_canvas *canvas;
    nf_key_timestamps *key_timestamps;
    nf_pads *pads;
    nf_screen_saver screen_saver;
    bool fullscreen, vsync, has_gpu, pointer_hidden;
    bool lost_focus; // A window that never had focus may be on a display with no window manager.
    int refresh_rate;
    nf_composition composition;
    SDL_Rect caret;    // As SDL was last told.
    char *kept_string; // The last string that SDL gave us.
};

void nf_window_find_refresh_rate(nf_window *window);
// Keeps a string of SDL's until the next one, and then frees it. NULL gives "".
const char *nf_window_keep_string(nf_window *window, char *from_sdl);
