#include "video/bitmap.h"

#include "platform/gfx/resample.h"

enum { STRIDE_STEP = 32 }; // FFmpeg's scaler writes whole vectors, past the end of a row.

static int whole_pixels(double length, int most)
{
    return (int)lround(NF_CLAMP(length, 1, most));
}

SDL_Rect nf_bitmap_fit(nf_bitmap *bitmap, nf_fit fit, int source_w, int source_h,
                       double pixel_aspect)
{
    const double across = fit.w / (source_w * pixel_aspect);
    const double down = (double)fit.h / source_h;
    const double scale = fit.crops ? fmax(across, down) : fmin(across, down);
    const int part_w = whole_pixels(fit.w / (scale * pixel_aspect), source_w);
    const int part_h = whole_pixels(fit.h / scale, source_h);
    const bool keeps_size = fit.never_enlarge && scale > 1;
    bitmap->w = keeps_size ? part_w : whole_pixels(source_w * pixel_aspect * scale, fit.w);
    bitmap->h = keeps_size ? part_h : whole_pixels(source_h * scale, fit.h);
    bitmap->stride = (bitmap->w + STRIDE_STEP - 1) / STRIDE_STEP * STRIDE_STEP;
    bitmap->pixels.count = (size_t)bitmap->stride * (size_t)bitmap->h;
    NF_RESERVE(bitmap->pixels, bitmap->pixels.count + STRIDE_STEP);
    return (SDL_Rect){(source_w - part_w) / 2, (source_h - part_h) / 2, part_w, part_h};
}

static const uint32_t *row_of(const SDL_Surface *surface, int64_t y)
{
    return (const uint32_t *)surface->pixels + y * (surface->pitch / 4);
}

void nf_bitmap_paint(nf_bitmap *bitmap, nf_fit fit, SDL_Surface *source)
{
    const SDL_Rect part = nf_bitmap_fit(bitmap, fit, source->w, source->h, 1);
    SDL_Surface *scaled = nf_resample_surface(source, part, bitmap->w, bitmap->h);
    for (int64_t y = 0; y < bitmap->h; y++) {
        memcpy(bitmap->pixels.items + y * bitmap->stride, row_of(scaled, y),
               (size_t)bitmap->w * sizeof(uint32_t));
    }
    SDL_FreeSurface(scaled);
}

// Two channels to a multiplication. `share` is of 256.
static uint32_t scale_color(uint32_t rgb, uint32_t share)
{
    return ((rgb & 0xFF00FF) * share >> 8 & 0xFF00FF) | ((rgb & 0xFF00) * share >> 8 & 0xFF00);
}

void nf_bitmap_dim(nf_bitmap *bitmap, nf_color ground, float brightness)
{
    const uint32_t share = (uint32_t)lroundf(NF_CLAMP(brightness, 0, 1) * 256);
    const uint32_t base =
        0xFF000000 |
        scale_color((uint32_t)(ground.r << 16 | ground.g << 8 | ground.b), 256 - share);
    const size_t count = (size_t)bitmap->stride * (size_t)bitmap->h;
    for (size_t at = 0; at < count; at += STRIDE_STEP) {
        uint32_t *run = bitmap->pixels.items + at;
        for (int i = 0; i < STRIDE_STEP; i++) { // Of a fixed length, which compilers vectorise.
            run[i] = scale_color(run[i], share) + base;
        }
    }
}

void nf_bitmap_unpremultiply(nf_bitmap *bitmap)
{
    for (int64_t y = 0; y < bitmap->h; y++) {
        uint32_t *pixel = bitmap->pixels.items + y * bitmap->stride;
        for (const uint32_t *end = pixel + bitmap->w; pixel < end; pixel++) {
            const uint32_t alpha = *pixel >> 24;
            for (int shift = 0; shift < 24 && alpha % 255 != 0; shift += 8) {
                const uint32_t level = NF_MIN((*pixel >> shift & 255) * 255 / alpha, 255);
                *pixel = (*pixel & ~(255U << shift)) | level << shift;
            }
        }
    }
}
