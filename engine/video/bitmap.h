// Pixels on their way from a picture or a video to the screen.
#pragma once
#include "platform/gfx/canvas.h"

// Zeroed is empty. Its memory is used again from one frame to the next.
typedef struct nf_bitmap {
    NF_ARRAY(uint32_t) pixels; // 0xAARRGGBB. Only an overlay's alpha means anything.
    int w, h;                  // 0 when there is nothing to show.
    int stride;                // In pixels.
} nf_bitmap;

// How a source is to be scaled. Its shape is always kept.
typedef struct nf_fit {
    int w, h;
    bool crops;         // It fills all of that, rather than fitting inside.
    bool never_enlarge; // What is cropped will be stretched later, by a GPU.
} nf_fit;

// Sizes `bitmap` for a source whose pixels are `pixel_aspect` times as wide as they are high.
// Returns the part of the source that is to be scaled into it.
SDL_Rect nf_bitmap_fit(nf_bitmap *bitmap, nf_fit fit, int source_w, int source_h,
                       double pixel_aspect);
void nf_bitmap_paint(nf_bitmap *bitmap, nf_fit fit, SDL_Surface *source); // Of 32 bits a pixel.
// It becomes opaque. At `brightness` 0 it is all `ground`.
void nf_bitmap_dim(nf_bitmap *bitmap, nf_color ground, float brightness);
void nf_bitmap_unpremultiply(nf_bitmap *bitmap);
