// Shared by the canvas's parts: shapes, text and pictures.
#pragma once
#include "platform/gfx/canvas.h"
#include "platform/text/typeset.h"

// Something that cannot be drawn between pixels is made in this many positions instead.
enum { NF_PHASES = 4 };

struct nf_canvas {
    SDL_Renderer *renderer;
    bool filters; // The software renderer does not: it drops the fraction of a position.
    float scale;
    unsigned generation; // It changes whenever what has been made for the canvas is no more use.
    int width, height;
    // What keeps to whole pixels needs no filtering, which is slow without a GPU. And SDL's
    // software renderer allocates each time that one texture goes from being stretched to being
    // copied.
    nf_atlas *atlas, *smooth_atlas;
    nf_fonts *fonts; // NULL, with `setter`, on a system that has none.
    nf_typesetter *setter;
    nf_text_observer *observer;
    void *observer_context;
};

// Edges are rounded, not sizes, so that neighbours meet. What has any size keeps a pixel.
SDL_Rect nf_canvas_pixels(const nf_canvas *canvas, nf_rect area);
void nf_canvas_copy(nf_canvas *canvas, SDL_Texture *texture, SDL_Rect from, SDL_FRect to,
                    nf_color color);
void nf_canvas_draw_tile(nf_canvas *canvas, const nf_tile *tile, float x_px, float y_px,
                         nf_color color);
