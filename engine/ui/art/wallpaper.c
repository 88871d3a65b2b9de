#include "ui/art/wallpaper.h"

#include "platform/gfx/resample.h"
#include "ui/art/color.h"
#include "ui/art/surface.h"
#include "ui/theme.h"

enum { BLUR_W = 32, BLUR_H = 18, BLUR_PASSES = 4 };
// The blur is enlarged at this many times its final brightness and then dithered down, or its dark
// gradients would show bands.
enum { HEADROOM = 3 };

static void blur(SDL_Surface *small)
{
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        const int step = pass % 2 ? 1 : -1; // Each pass shifts the picture, so they take turns.
        for (int i = 0; i < BLUR_W * BLUR_H; i++) {
            const int at = step > 0 ? i : BLUR_W * BLUR_H - 1 - i;
            const int x = at % BLUR_W;
            const int other_x = NF_CLAMP(x + step, 0, BLUR_W - 1);
            Uint32 *row = nf_pixel_row(small, at / BLUR_W);
            const Uint32 *other = nf_pixel_row(small, NF_CLAMP(at / BLUR_W + step, 0, BLUR_H - 1));
            row[x] = nf_pixel_mix(nf_pixel_mix(row[x], row[other_x], 128),
                                  nf_pixel_mix(other[x], other[other_x], 128), 128);
        }
    }
}

// Rounded up, as dithering may do.
static nf_color without_headroom(Uint32 pixel)
{
    return (nf_color){(Uint8)((pixel >> 16 & 255) / HEADROOM + 1),
                      (Uint8)((pixel >> 8 & 255) / HEADROOM + 1),
                      (Uint8)((pixel & 255) / HEADROOM + 1), 255};
}

// The mean colour, made deeper. Many hues at once look muddy when dark, so all lean towards this.
static Uint32 tint_of(const SDL_Surface *small)
{
    int sums[3] = {0};
    for (int i = 0; i < 3 * BLUR_W * BLUR_H; i++) {
        sums[i % 3] +=
            (int)(nf_pixel_row(small, i / 3 / BLUR_W)[i / 3 % BLUR_W] >> 8 * (i % 3) & 255);
    }
    const int grey = NF_MIN(sums[0], NF_MIN(sums[1], sums[2]));
    Uint32 tint = 0;
    for (int channel = 0; channel < 3; channel++) {
        tint |= (Uint32)NF_MIN((2 * sums[channel] - 3 * grey / 2) / (BLUR_W * BLUR_H), 255)
                << 8 * channel;
    }
    return nf_pixel_mix(tint, nf_pixel_of(NF_PANEL) * HEADROOM, 96);
}

static void darken(SDL_Surface *small)
{
    const Uint32 tint = tint_of(small);
    for (int i = 0; i < BLUR_W * BLUR_H; i++) {
        Uint32 *pixel = &nf_pixel_row(small, i / BLUR_W)[i % BLUR_W];
        *pixel = nf_pixel_mix(*pixel, tint, 140);
        while (nf_luminance(without_headroom(*pixel)) > NF_MAX_WALLPAPER_LUMINANCE) {
            *pixel = nf_pixel_mix(*pixel, 0, 4);
        }
    }
}

static void dither_down(SDL_Surface *surface)
{
    for (int y = 0; y < surface->h; y++) {
        Uint32 *row = nf_pixel_row(surface, y);
        for (int x = 0; x < surface->w; x++) {
            const Uint32 noise = (Uint32)(x + 2 * y) % HEADROOM;
            row[x] = ((row[x] >> 16 & 255) + noise) / HEADROOM << 16 |
                     ((row[x] >> 8 & 255) + noise) / HEADROOM << 8 |
                     ((row[x] & 255) + noise) / HEADROOM;
        }
    }
}

// How much of the art shows `at` pixels into a span that starts at `start`, from 0 to 256.
static Uint32 opacity_along(int at, int start, int length, int window, int feather)
{
    const int from_start = start > 0 ? at : feather;
    const int from_end = start + length < window ? length - 1 - at : feather;
    return (Uint32)(256 *
                    nf_smoothstep((float)NF_MIN(from_start, from_end) / (float)NF_MAX(feather, 1)));
}

static void add_feature(SDL_Surface *wallpaper, SDL_Surface *art, SDL_Rect area, int feather)
{
    SDL_Surface *fitted = nf_surface_cover(art, area.w, area.h);
    Uint32 *across = nf_alloc((size_t)area.w, sizeof *across);
    for (int x = 0; x < area.w; x++) {
        across[x] = opacity_along(x, area.x, area.w, wallpaper->w, feather);
    }
    for (int y = 0; y < area.h; y++) {
        const Uint32 down = opacity_along(y, area.y, area.h, wallpaper->h, feather);
        const Uint32 *from = nf_pixel_row(fitted, y);
        Uint32 *to = nf_pixel_row(wallpaper, area.y + y) + area.x;
        for (int x = 0; x < area.w; x++) {
            to[x] = nf_pixel_mix(to[x], from[x], across[x] * down >> 8);
        }
    }
    free(across);
    SDL_FreeSurface(fitted);
}

SDL_Surface *nf_wallpaper_of(SDL_Surface *art, nf_wallpaper_layout layout)
{
    SDL_Surface *small = nf_surface_cover(art, BLUR_W, BLUR_H);
    blur(small);
    darken(small);
    SDL_Surface *wallpaper =
        nf_resample_surface(small, small->clip_rect, NF_MAX(layout.w, 2), NF_MAX(layout.h, 2));
    SDL_FreeSurface(small);
    dither_down(wallpaper);
    SDL_Rect feature;
    if (SDL_IntersectRect(&layout.feature, &wallpaper->clip_rect, &feature)) {
        add_feature(wallpaper, art, feature, layout.feather);
    }
    return wallpaper;
}
