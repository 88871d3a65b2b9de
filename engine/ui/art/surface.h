// Working on song art, on any thread. Surfaces are SDL_PIXELFORMAT_RGB888 unless it says otherwise,
// and the caller frees those that are returned.
#pragma once
#include "platform/gfx/canvas.h"

SDL_Surface *nf_surface_create(int w, int h);
SDL_Surface *nf_surface_cover(SDL_Surface *from, int w, int h); // Scaled to fill, and cropped.
// Frees `from`. The result has an alpha channel.
SDL_Surface *nf_surface_round_corners(SDL_Surface *from, float radius);

static inline Uint32 *nf_pixel_row(const SDL_Surface *surface, int y)
{
    return (Uint32 *)surface->pixels + (ptrdiff_t)y * (surface->pitch / 4);
}

static inline Uint32 nf_pixel_of(nf_color color)
{
    return (Uint32)(color.r << 16 | color.g << 8 | color.b);
}

// `amount` is from 0 to 256.
static inline Uint32 nf_pixel_mix(Uint32 from, Uint32 to, Uint32 amount)
{
    const Uint32 red_blue = (from & 0xFF00FF) * (256 - amount) + (to & 0xFF00FF) * amount;
    const Uint32 green = (from & 0xFF00) * (256 - amount) + (to & 0xFF00) * amount;
    return (red_blue >> 8 & 0xFF00FF) | (green >> 8 & 0xFF00);
}

// From 0 to 1, with no corner at either end.
static inline float nf_smoothstep(float x)
{
    x = NF_CLAMP(x, 0, 1);
    return x * x * (3 - 2 * x);
}
