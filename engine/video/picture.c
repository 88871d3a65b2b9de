#include "video/picture.h"

#include "platform/gfx/resample.h"

enum { STRIDE_STEP = 32 }; // FFmpeg's scaler writes whole vectors, past the end of a row.
// SDL's linear filter reads two pixels each way, and holds coordinates in 16.16 fixed point.
enum { MIN_FILTERED_SIDE = 2, MAX_FILTERED_SIDE = 1 << 14 };

static int whole_pixels(double length, int most)
{
    return (int)lround(NF_CLAMP(length, 1, most));
}

SDL_Rect nf_picture_fit(nf_picture *picture, nf_fit fit, int source_w, int source_h,
                        double pixel_aspect)
{
    const double across = fit.w / (source_w * pixel_aspect);
    const double down = (double)fit.h / source_h;
    const double scale = fit.crops ? fmax(across, down) : fmin(across, down);
    const int part_w = whole_pixels(fit.w / (scale * pixel_aspect), source_w);
    const int part_h = whole_pixels(fit.h / scale, source_h);
    const bool keeps_size = fit.never_enlarge && scale > 1;
    picture->w = keeps_size ? part_w : whole_pixels(source_w * pixel_aspect * scale, fit.w);
    picture->h = keeps_size ? part_h : whole_pixels(source_h * scale, fit.h);
    picture->stride = (picture->w + STRIDE_STEP - 1) / STRIDE_STEP * STRIDE_STEP;
    picture->pixels.count = (size_t)picture->stride * (size_t)picture->h;
    NF_RESERVE(picture->pixels, picture->pixels.count + STRIDE_STEP);
    return (SDL_Rect){(source_w - part_w) / 2, (source_h - part_h) / 2, part_w, part_h};
}

static bool can_filter(int w, int h)
{
    return NF_MIN(w, h) >= MIN_FILTERED_SIDE && NF_MAX(w, h) <= MAX_FILTERED_SIDE;
}

static const uint32_t *row_of(const SDL_Surface *surface, int64_t y)
{
    return (const uint32_t *)surface->pixels + y * (surface->pitch / 4);
}

static void paint_unfiltered(nf_picture *picture, const SDL_Surface *source, SDL_Rect part)
{
    for (int64_t y = 0; y < picture->h; y++) {
        const uint32_t *from = row_of(source, part.y + y * part.h / picture->h) + part.x;
        for (int64_t x = 0; x < picture->w; x++) {
            picture->pixels.items[y * picture->stride + x] = from[x * part.w / picture->w];
        }
    }
}

void nf_picture_paint(nf_picture *picture, nf_fit fit, SDL_Surface *source)
{
    const SDL_Rect part = nf_picture_fit(picture, fit, source->w, source->h, 1);
    if (!can_filter(part.w, part.h) || !can_filter(picture->w, picture->h)) {
        paint_unfiltered(picture, source, part);
        return;
    }
    SDL_Surface *scaled = nf_resample_surface(source, part, picture->w, picture->h);
    for (int64_t y = 0; y < picture->h; y++) {
        memcpy(picture->pixels.items + y * picture->stride, row_of(scaled, y),
               (size_t)picture->w * sizeof(uint32_t));
    }
    SDL_FreeSurface(scaled);
}

// Two channels to a multiplication. `share` is of 256.
static uint32_t scale_color(uint32_t rgb, uint32_t share)
{
    return ((rgb & 0xFF00FF) * share >> 8 & 0xFF00FF) | ((rgb & 0xFF00) * share >> 8 & 0xFF00);
}

void nf_picture_dim(nf_picture *picture, nf_color ground, float brightness)
{
    const uint32_t share = (uint32_t)lroundf(NF_CLAMP(brightness, 0, 1) * 256);
    const uint32_t base =
        scale_color((uint32_t)(ground.r << 16 | ground.g << 8 | ground.b), 256 - share);
    const size_t count = (size_t)picture->stride * (size_t)picture->h;
    for (size_t at = 0; share < 256 && at < count; at += STRIDE_STEP) {
        uint32_t *run = picture->pixels.items + at;
        for (int i = 0; i < STRIDE_STEP; i++) { // Of a fixed length, which compilers vectorise.
            run[i] = scale_color(run[i], share) + base;
        }
    }
}

void nf_picture_unpremultiply(nf_picture *picture)
{
    for (int64_t y = 0; y < picture->h; y++) {
        uint32_t *pixel = picture->pixels.items + y * picture->stride;
        for (const uint32_t *end = pixel + picture->w; pixel < end; pixel++) {
            const uint32_t alpha = *pixel >> 24;
            for (int shift = 0; shift < 24 && alpha % 255 != 0; shift += 8) {
                const uint32_t level = NF_MIN((*pixel >> shift & 255) * 255 / alpha, 255);
                *pixel = (*pixel & ~(255U << shift)) | level << shift;
            }
        }
    }
}
