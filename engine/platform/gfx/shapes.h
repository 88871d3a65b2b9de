// Shapes, drawn into masks from their distance functions so that they are smooth at any size.
#pragma once
#include "base/basics.h"

typedef enum nf_shape_kind {
    NF_SHAPE_BOX, // With round corners; a disc when the radius is half its side.
    NF_SHAPE_UP,  // Chevrons.
    NF_SHAPE_DOWN,
    NF_SHAPE_LEFT,
    NF_SHAPE_RIGHT,
    NF_SHAPE_CROSS,
    NF_SHAPE_GLOW, // Bright in the middle and clear at the edge.
} nf_shape_kind;

typedef struct nf_shape {
    nf_shape_kind kind;
    float radius;
    float stroke; // The width of its lines. A box with none is filled.
    float rim;    // The width of a nearly black border inside its edge.
} nf_shape;

// Fills `coverage` and `shade`, each w by h + 1, with the shape at w by h, moved down by `shift`
// (0 to 1). Everything is in pixels.
void nf_shape_rasterize(nf_shape shape, int w, int h, float shift, uint8_t *coverage,
                        uint8_t *shade);
