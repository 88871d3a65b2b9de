// Cuts a large sprite into the rectangles that are worth drawing. Without a GPU a clear pixel costs
// as much as any other, and a skin's stage art and lights are mostly clear.
#pragma once
#include "base/array.h"

#include <SDL.h>

typedef NF_ARRAY(SDL_Rect) nf_patches;

// `argb` is 0xAARRGGBB. A small sprite is one patch. If a large one glows, black counts as clear,
// and its faintest few levels are taken off it, so that its long thin fringe can go without a step.
nf_patches nf_patches_cut(uint32_t *argb, int w, int h, bool glows);
