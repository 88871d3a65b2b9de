// Rectangles, for layout and for hit tests. A rectangle contains its left and top edges only.
#pragma once
#include "base/basics.h"

typedef struct nf_rect {
    float x, y, w, h;
} nf_rect;

static inline bool nf_rect_contains(nf_rect r, float x, float y)
{
    return x >= r.x && x < r.x + r.w && y >= r.y && y < r.y + r.h;
}

static inline nf_rect nf_rect_inset(nf_rect r, float dx, float dy)
{
    return (nf_rect){r.x + dx, r.y + dy, r.w - 2 * dx, r.h - 2 * dy};
}

static inline nf_rect nf_rect_around(float x, float y, float w, float h)
{
    return (nf_rect){x - w / 2, y - h / 2, w, h};
}

static inline nf_rect nf_rect_centred(nf_rect within, float w, float h)
{
    return nf_rect_around(within.x + within.w / 2, within.y + within.h / 2, w, h);
}

static inline nf_rect nf_rect_moved(nf_rect r, float dx, float dy)
{
    return (nf_rect){r.x + dx, r.y + dy, r.w, r.h};
}

// One with no width counts for nothing.
static inline nf_rect nf_rect_union(nf_rect a, nf_rect b)
{
    if (a.w <= 0 || b.w <= 0) {
        return a.w > 0 ? a : b;
    }
    const float x = fminf(a.x, b.x);
    const float y = fminf(a.y, b.y);
    return (nf_rect){x, y, fmaxf(a.x + a.w, b.x + b.w) - x, fmaxf(a.y + a.h, b.y + b.h) - y};
}

// Each cuts a strip off one side of `r`, which keeps the rest, and returns the strip.

static inline nf_rect nf_cut_top(nf_rect *r, float h)
{
    r->y += h;
    r->h -= h;
    return (nf_rect){r->x, r->y - h, r->w, h};
}

static inline nf_rect nf_cut_bottom(nf_rect *r, float h)
{
    r->h -= h;
    return (nf_rect){r->x, r->y + r->h, r->w, h};
}

static inline nf_rect nf_cut_left(nf_rect *r, float w)
{
    r->x += w;
    r->w -= w;
    return (nf_rect){r->x - w, r->y, w, r->h};
}

static inline nf_rect nf_cut_right(nf_rect *r, float w)
{
    r->w -= w;
    return (nf_rect){r->x + r->w, r->y, w, r->h};
}
