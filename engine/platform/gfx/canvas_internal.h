// Shared by the canvas's parts: shapes, text and pictures.
#pragma once
#include "platform/gfx/canvas.h"
#include "platform/gfx/gl_blit.h"
#include "platform/text/typeset.h"

// Without filtering, glyphs and shapes are rasterised at this many sub-pixel offsets.
enum { NF_PHASES = 4 };

typedef struct nf_still_layer {
    SDL_Texture *texture;
    nf_gl_blit *blit;
    int w, h;
    unsigned generation;
    uint64_t key;
    unsigned first_frame, last_frame; // Of those in a row that have had this key.
    bool is_kept;
} nf_still_layer;

void nf_still_layer_free(nf_still_layer *layer);

struct nf_canvas {
    SDL_Renderer *renderer;
    bool filters; // Draws at sub-pixel positions, which the software renderer cannot.
    bool has_gpu;
    bool skips_clear; // For one frame.
    float unzoomed_scale;
    float scale, max_scale; // The second is 0 for no limit.
    unsigned generation;    // Changes whenever textures made for the canvas become invalid.
    int width, height;
    // Two atlases, because pixel-aligned masks need no filtering, which is slow without a GPU, and
    // because SDL's software renderer allocates whenever a texture switches between stretched and
    // unstretched copies.
    nf_atlas *atlas, *smooth_atlas;
    nf_fonts *fonts; // NULL, with `typesetter`, on a system that has none.
    nf_typesetter *typesetter;
    unsigned frames, uploads; // Counts of frames shown, and of sprites and live textures set.
    nf_still_layer still_layer;
    bool outlines_text;
    nf_text_observer *observer;
    void *observer_context;
};

// Edges are rounded, not sizes, so that neighbours meet. A non-empty area gets at least one pixel.
SDL_Rect nf_canvas_pixels(const nf_canvas *canvas, nf_rect area);
void nf_canvas_copy(nf_canvas *canvas, SDL_Texture *texture, SDL_Rect from, SDL_FRect to,
                    nf_color color);
void nf_canvas_draw_tile(nf_canvas *canvas, const nf_tile *tile, float x_px, float y_px,
                         nf_color color);
