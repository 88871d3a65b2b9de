// A texture whose pixels change often, such as a video's.
#pragma once
#include "platform/gfx/canvas.h"

// Zeroed is empty. It must be freed before its canvas.
typedef struct nf_live_texture {
    SDL_Texture *texture;
    struct nf_gl_blit *blit; // NULL where it would be no quicker.
    int w, h;                // 0 while it shows nothing.
    unsigned generation;     // The canvas's.
} nf_live_texture;

// `argb` is 0xAARRGGBB, in rows of `stride` pixels. With a `w` of 0 it shows nothing.
void nf_live_texture_set(nf_live_texture *live, nf_canvas *canvas, const uint32_t *argb, int w,
                         int h, int stride, bool has_alpha);
void nf_live_texture_free(nf_live_texture *live);
// Frees it and returns true if the renderer has lost its pixels.
bool nf_live_texture_free_if_lost(nf_live_texture *live, const nf_canvas *canvas);

// Stretched over `area`. The columns of `hidden` may be left as they were.
void nf_canvas_live_texture(nf_canvas *canvas, const nf_live_texture *live, nf_rect area,
                            nf_rect hidden);
// At its own size, in the middle of `area`.
void nf_canvas_live_texture_centred(nf_canvas *canvas, const nf_live_texture *live, nf_rect area);
