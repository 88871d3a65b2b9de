// A picture to cut sprites from. Each cut is resampled once, to the very pixels that it will
// cover, so it is sharp at any size and a frame only copies it.
#pragma once
#include "geometry/anchors.h"
#include "platform/gfx/canvas.h"

typedef struct nf_sheet nf_sheet;

nf_sheet *nf_sheet_load(const char *path, nf_problems *problems); // NULL on failure.
void nf_sheet_destroy(nf_sheet *sheet); // Once drawn, it must go before its canvas.
nf_pixels nf_sheet_pixels(const nf_sheet *sheet);

// A part of a sheet, and what is done to it: moved, then flipped, then turned.
typedef struct nf_sprite_region {
    int x, y, w, h;
    nf_point offset; // In the sheet's pixels.
    bool flips_x, flips_y;
    float degrees; // Clockwise.
    bool glows;    // It adds its light to what is behind it, so its black is clear.
    bool is_once;  // In a ribbon, its last row goes on where it would have repeated.
} nf_sprite_region;

// It fills `area` before it is turned. With a tint it moves up and down by fractions of a pixel,
// as a note must; without, it keeps to whole pixels and is quicker.
void nf_canvas_sprite(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region cut, nf_rect area,
                      const nf_color *tint);
// Fills `area` with the cut over and over, each `pitch` high and one starting at `origin_y`; or
// with a pitch of 0, just once.
void nf_canvas_tiled_sprite(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region cut, nf_rect area,
                            float pitch, double origin_y, nf_color tint);
