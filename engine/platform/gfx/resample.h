// Scales, flips, turns and shifts a part of a picture in one pass.
#pragma once
#include "platform/gfx/sprite_sheet.h"

typedef struct nf_resample_target {
    int w, h;         // The pixels that the cut is to cover.
    float y_offset;   // By a fraction of one.
    bool is_seamless; // It is a tile: all of it is kept, and its edges do not fade.
    bool is_aligned;  // It will only be drawn on whole pixels, and needs no filtering.
} nf_resample_target;

// Returns pixels as 0xAARRGGBB, which the caller frees, and sets `area` to where they go from the
// corner of the fitting. Clear margins are left out, but for one pixel; NULL if it is all clear.
uint32_t *nf_resample(nf_pixels sheet, nf_sprite_region region, nf_resample_target target,
                      SDL_Rect *area);
