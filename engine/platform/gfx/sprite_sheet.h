// A sprite sheet. Each region is resampled once, to the exact pixels that it will cover, and
// cached, so it is sharp at any size and a frame only copies it.
#pragma once
#include "geometry/anchors.h"
#include "platform/gfx/canvas.h"

typedef struct nf_sheet nf_sheet;

nf_sheet *nf_sheet_load(const char *path, nf_problems *problems); // NULL on failure.
void nf_sheet_destroy(nf_sheet *sheet); // Once drawn, it must be destroyed before its canvas.
nf_pixels nf_sheet_pixels(const nf_sheet *sheet);

// A part of a sheet, and what is done to it: offset, then flipped, then rotated.
typedef struct nf_sprite_region {
    int x, y, w, h;
    nf_point offset; // In the sheet's pixels.
    bool flips_x, flips_y;
    float degrees; // Clockwise.
    bool glows;    // Additive blending, so black is transparent.
    bool is_once;  // When tiled, its last row is extended instead of repeating it.
    bool is_still; // It snaps to whole pixels even with a tint.
    bool is_outlined;
    bool has_hard_edges; // However far it is stretched, they do not fade. Not if it is rotated.
} nf_sprite_region;

#define NF_EVERYWHERE ((nf_rect){-20000, -20000, 40000, 40000})

// It fills `area` before rotation. With a tint it moves up and down by fractions of a pixel, as a
// note must; without, it snaps to whole pixels and is quicker.
void nf_canvas_sprite(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region region, nf_rect area,
                      const nf_color *tint);
// Only the part of it that is `within`.
void nf_canvas_sprite_within(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region region,
                             nf_rect area, const nf_color *tint, nf_rect within);
// Tiles the region down `area`, each tile `pitch` high and one starting at `origin_y`. A pitch of 0
// stretches one tile over the area.
void nf_canvas_tiled_sprite(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region region,
                            nf_rect area, float pitch, double origin_y, nf_color tint);
