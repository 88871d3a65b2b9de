// Image scaling, for backgrounds and sprites. nf_resample_surface is the scaler. A sprite is shrunk
// by it too, and then flipped, rotated and placed between pixels.
#pragma once
#include "platform/gfx/sprite_sheet.h"

// Scales `part` of a 32-bit surface to a new surface of the same format, which the caller frees.
// Each channel is filtered alone, so any alpha must be premultiplied.
SDL_Surface *nf_resample_surface(SDL_Surface *from, SDL_Rect part, int w, int h);

typedef struct nf_resample_target {
    int w, h;         // The size in pixels that the region is to cover.
    float y_offset;   // A fraction of a pixel, downwards.
    bool is_seamless; // It is a tile: all of it is kept, and its edges do not fade.
    bool is_aligned;  // It will only be drawn on whole pixels, and needs no filtering.
} nf_resample_target;

// Returns pixels as 0xAARRGGBB, which the caller frees, and sets `area` to their place relative to
// the target's corner. Transparent margins are trimmed to one pixel. NULL if it is all transparent.
uint32_t *nf_resample_sprite(nf_pixels sheet, nf_sprite_region region, nf_resample_target target,
                             SDL_Rect *area);
