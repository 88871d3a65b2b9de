#include "platform/gfx/outline.h"

#include "base/memory.h"

enum { MAX_RADIUS = 6 };
#define RADIUS_UNITS 2.0F

int nf_outline_radius(float scale)
{
    return (int)NF_CLAMP(lroundf(RADIUS_UNITS * scale), 1, MAX_RADIUS);
}

// Raises `to`, which is `pitch` wide, to at least a share of `mask` in 256ths.
static void stamp(uint8_t *to, int pitch, const nf_mask *mask, int share)
{
    for (ptrdiff_t y = 0; y < mask->h; y++) {
        for (int x = 0; x < mask->w; x++) {
            const int coverage = mask->coverage[y * mask->pitch + x] * share >> 8;
            to[y * pitch + x] = (uint8_t)NF_MAX(to[y * pitch + x], coverage);
        }
    }
}

uint8_t *nf_outline_mask(const nf_mask *mask, int radius)
{
    const int w = mask->w + 2 * radius;
    uint8_t *grown = nf_alloc((size_t)w, (size_t)mask->h + 2 * (size_t)radius);
    for (ptrdiff_t y = 0; y <= 2 * (ptrdiff_t)radius; y++) {
        for (int x = 0; x <= 2 * radius; x++) {
            const double inside = radius + 0.75 - hypot(x - radius, (double)(y - radius));
            if (inside > 0) {
                stamp(grown + y * w + x, w, mask, (int)(256 * fmin(inside, 1)));
            }
        }
    }
    return grown;
}

static uint32_t over_black(uint32_t argb, uint32_t black_alpha)
{
    const uint32_t own = argb >> 24;
    const uint32_t alpha = own + black_alpha * (255 - own) / 255;
    uint32_t mixed = alpha << 24;
    for (int shift = 0; shift < 24 && alpha > 0; shift += 8) {
        mixed |= (argb >> shift & 255) * own / alpha << shift;
    }
    return mixed;
}

uint32_t *nf_outline_sprite(uint32_t *argb, SDL_Rect *area, int radius)
{
    const int w = area->w;
    const int h = area->h;
    uint8_t *alpha = nf_alloc((size_t)w, (size_t)h);
    for (int i = 0; i < w * h; i++) {
        alpha[i] = (uint8_t)(argb[i] >> 24);
    }
    uint8_t *black = nf_outline_mask(&(nf_mask){alpha, w, h, .pitch = w}, radius);
    *area = (SDL_Rect){area->x - radius, area->y - radius, w + 2 * radius, h + 2 * radius};
    uint32_t *outlined = nf_alloc((size_t)area->w * (size_t)area->h, sizeof *outlined);
    for (int i = 0; i < area->w * area->h; i++) {
        const int x = i % area->w - radius;
        const int y = i / area->w - radius;
        outlined[i] =
            over_black(x >= 0 && x < w && y >= 0 && y < h ? argb[y * w + x] : 0, black[i]);
    }
    free(black);
    free(alpha);
    free(argb);
    return outlined;
}
