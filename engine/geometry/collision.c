#include "geometry/collision.h"

bool nf_rects_overlap(nf_rect a, nf_rect b)
{
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

bool nf_circles_overlap(nf_circle a, nf_circle b)
{
    const float dx = a.x - b.x;
    const float dy = a.y - b.y;
    const float radii = a.radius + b.radius;
    return dx * dx + dy * dy < radii * radii;
}

bool nf_circle_overlaps_rect(nf_circle circle, nf_rect rect)
{
    const nf_circle nearest = {NF_CLAMP(circle.x, rect.x, rect.x + rect.w),
                               NF_CLAMP(circle.y, rect.y, rect.y + rect.h), 0};
    return nf_circles_overlap(circle, nearest);
}

static nf_shift advance(nf_shift at, nf_shift step, int64_t cells, nf_blocked *blocked,
                        const void *context)
{
    for (; cells > 0 && !blocked(context, (nf_shift){at.x + step.x, at.y + step.y}); cells--) {
        at = (nf_shift){at.x + step.x, at.y + step.y};
    }
    return at;
}

nf_shift nf_slide(nf_shift from, nf_shift wanted, nf_blocked *blocked, const void *context)
{
    // Sliding may bring it past the end of a wall, and then the other axis can go on.
    for (nf_shift at = from;; from = at) {
        const int64_t dx = wanted.x - at.x;
        const int64_t dy = wanted.y - at.y;
        at = advance(at, (nf_shift){NF_COMPARE(dx, 0), 0}, NF_MAX(dx, -dx), blocked, context);
        at = advance(at, (nf_shift){0, NF_COMPARE(dy, 0)}, NF_MAX(dy, -dy), blocked, context);
        if (at.y == from.y) {
            return at;
        }
    }
}
