// Cuts a large sprite into the rectangles that are worth drawing. Without a GPU a clear pixel costs
// as much as any other, and a skin's stage art and lights are mostly clear.
#pragma once
#include "base/array.h"

#include <SDL.h>

typedef NF_ARRAY(SDL_Rect) nf_patches;

// `argb` is 0xAARRGGBB. If it glows, black counts as clear. A small sprite is one patch.
nf_patches nf_patches_of(const uint32_t *argb, int w, int h, bool glows);
