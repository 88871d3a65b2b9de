// Draws a play into memory, with no window, at any song time. `render` and exported videos both
// come from it, and so agree to the pixel.
#pragma once
#include "platform/gfx/offscreen.h"
#include "screens/loading/play_request.h"
#include "ui/background.h"

// All of it is borrowed.
typedef struct nf_play_renderer_spec {
    const nf_loaded_chart *loaded; // With its background, and the play's options in its request.
    const nf_inputs *inputs;
    const nf_settings *settings;
    const char *skin; // It must load. With NULL it is the one in the settings, or else the default.
    int w, h;
} nf_play_renderer_spec;

// Read the fields freely. It points into itself, so it must not be moved.
typedef struct nf_play_renderer {
    nf_offscreen picture;
    nf_ui ui;
    nf_stage stage;
    nf_skin *skin;
    nf_keymap keymap;
    nf_summary summary;
    nf_note_field *field;
    nf_play play;
    const nf_inputs *inputs;
    size_t next_input;
} nf_play_renderer;

// NULL on failure. Any one thread may use it.
nf_play_renderer *nf_play_renderer_create(const nf_play_renderer_spec *spec, nf_problems *problems);
void nf_play_renderer_destroy(nf_play_renderer *renderer); // Accepts NULL.
// Times must come in order.
void nf_play_renderer_draw(nf_play_renderer *renderer, int64_t song_us, nf_problems *problems);
