// Keeps the bottom layer of a frame as one picture, once it has stayed the same for a while.
// Without a GPU, copying that costs far less than blending a screenful of art again. A canvas has
// one.
#pragma once
#include "platform/gfx/canvas.h"

typedef void nf_still_paint(nf_canvas *canvas, const void *context);

// Call it first in a frame. `ground` is what that was cleared to. `key` must change whenever
// `paint` would draw otherwise, except for new pixels in a sprite or a live texture, which are
// noticed.
void nf_canvas_still_layer(nf_canvas *canvas, uint64_t key, nf_color ground, nf_still_paint *paint,
                           const void *context);
