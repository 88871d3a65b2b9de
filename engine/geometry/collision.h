// Hit tests, for the pointer, touch and the editor. Shapes that only touch do not overlap.
#pragma once
#include "geometry/rect.h"

typedef struct nf_circle {
    float x, y, radius;
} nf_circle;

bool nf_rects_overlap(nf_rect a, nf_rect b);
bool nf_circles_overlap(nf_circle a, nf_circle b);
bool nf_circle_overlaps_rect(nf_circle circle, nf_rect rect);

// ---- Moving on a grid

typedef struct nf_shift {
    int64_t x, y;
} nf_shift;

// Whether the moving object would collide at this shift.
typedef bool nf_blocked(const void *context, nf_shift shift);

// Moves from an unblocked shift towards `wanted`, and returns how far it got. It tests each cell
// before entering it, one axis at a time, so the object slides along walls and never tunnels.
nf_shift nf_slide(nf_shift from, nf_shift wanted, nf_blocked *blocked, const void *context);
