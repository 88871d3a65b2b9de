#include "platform/gfx/resample.h"

enum { MAX_COORDINATE = 4096 };

// SDL's linear filter reads two pixels each way, and holds coordinates in 16.16 fixed point.
enum { MIN_SCALER_SIDE = 2, MAX_SCALER_SIDE = 1 << 14 };

// Down to this scale, one bilinear sample for each target pixel skips no source pixel.
#define MIN_BILINEAR_SCALE 0.6

// ---- Scaling

static SDL_Surface *create_surface(int w, int h, Uint32 format)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, w, h, 32, format);
    if (!surface) {
        nf_out_of_memory();
    }
    return surface;
}

static bool can_filter(int w, int h)
{
    return NF_MIN(w, h) >= MIN_SCALER_SIDE && NF_MAX(w, h) <= MAX_SCALER_SIDE;
}

static SDL_Surface *resample_unfiltered(const SDL_Surface *from, SDL_Rect part, int w, int h)
{
    SDL_Surface *to = create_surface(w, h, from->format->format);
    for (int64_t y = 0; y < h; y++) {
        const Uint32 *row =
            (const Uint32 *)from->pixels + (part.y + y * part.h / h) * (from->pitch / 4);
        for (int64_t x = 0; x < w; x++) {
            ((Uint32 *)to->pixels)[y * (to->pitch / 4) + x] = row[part.x + x * part.w / w];
        }
    }
    return to;
}

// Shrinks by at most half at a time, since a larger step of linear filtering would skip pixels.
SDL_Surface *nf_resample_surface(SDL_Surface *from, SDL_Rect part, int w, int h)
{
    if (!can_filter(part.w, part.h) || !can_filter(w, h)) {
        return resample_unfiltered(from, part, w, h);
    }
    SDL_Surface *to =
        create_surface(NF_MAX(w, part.w / 2), NF_MAX(h, part.h / 2), from->format->format);
    SDL_SoftStretchLinear(from, &part, to, NULL);
    if (to->w == w && to->h == h) {
        return to;
    }
    SDL_Surface *smaller = nf_resample_surface(to, to->clip_rect, w, h);
    SDL_FreeSurface(to);
    return smaller;
}

// ---- Shrinking a sprite

static const uint8_t *pixel_at(nf_pixels pixels, int x, int y)
{
    return nf_pixels_part(pixels, x, y, 1, 1).rgba;
}

// Pixels are repeated or skipped only to bring a side within the scaler's limits.
static SDL_Surface *premultiplied_copy(nf_pixels pixels)
{
    const int w = NF_CLAMP(pixels.w, MIN_SCALER_SIDE, MAX_SCALER_SIDE);
    const int h = NF_CLAMP(pixels.h, MIN_SCALER_SIDE, MAX_SCALER_SIDE);
    SDL_Surface *copy = create_surface(w, h, SDL_PIXELFORMAT_RGBA32);
    for (int64_t y = 0; y < h; y++) {
        uint8_t *to = (uint8_t *)copy->pixels + y * copy->pitch;
        const int from_y = (int)(y * pixels.h / h);
        for (int64_t x = 0; x < w; x++, to += 4) {
            const uint8_t *from = pixel_at(pixels, (int)(x * pixels.w / w), from_y);
            for (int channel = 0; channel < 3; channel++) {
                to[channel] = (uint8_t)((from[channel] * from[3] + 127) / 255);
            }
            to[3] = from[3];
        }
    }
    return copy;
}

static void unpremultiply(SDL_Surface *surface)
{
    uint8_t *rgba = surface->pixels;
    for (const uint8_t *end = rgba + (ptrdiff_t)surface->h * surface->pitch; rgba < end;
         rgba += 4) {
        for (int channel = 0; channel < 3 && rgba[3] > 0; channel++) {
            rgba[channel] = (uint8_t)NF_MIN((rgba[channel] * 255 + rgba[3] / 2) / rgba[3], 255);
        }
    }
}

static SDL_Surface *shrink(nf_pixels pixels, int w, int h)
{
    SDL_Surface *copy = premultiplied_copy(pixels);
    SDL_Surface *small = nf_resample_surface(copy, copy->clip_rect, NF_MAX(w, MIN_SCALER_SIDE),
                                             NF_MAX(h, MIN_SCALER_SIDE));
    SDL_FreeSurface(copy);
    unpremultiply(small);
    return small;
}

// ---- Placing a sprite

// The transform between the target's pixels and the region's.
typedef struct mapping {
    nf_pixels source;
    nf_sprite_region region;
    nf_resample_target target;
    double scale_x, scale_y; // Negative where it flips.
    double cosine, sine;
} mapping;

static nf_point to_target(const mapping *m, double x, double y)
{
    const nf_point shift = nf_steady_shift(m->region.offset, m->scale_x, m->scale_y);
    x = (x - m->region.w / 2.0) * m->scale_x + shift.x;
    y = (y - m->region.h / 2.0) * m->scale_y + shift.y;
    return (nf_point){x * m->cosine - y * m->sine + m->target.w / 2.0,
                      x * m->sine + y * m->cosine + m->target.h / 2.0 + m->target.y_offset};
}

static nf_point to_source(const mapping *m, double x, double y)
{
    x -= m->target.w / 2.0;
    y -= m->target.h / 2.0 + m->target.y_offset;
    return (nf_point){
        (x * m->cosine + y * m->sine) / m->scale_x + m->region.w / 2.0 - m->region.offset.x,
        (y * m->cosine - x * m->sine) / m->scale_y + m->region.h / 2.0 - m->region.offset.y};
}

// The bounding box, in the target, of the pixels that are not transparent.
static SDL_Rect visible_bounds(const mapping *m)
{
    SDL_Point low = {m->source.w, m->source.h};
    SDL_Point high = {-1, -1};
    for (int y = 0; y < m->source.h; y++) {
        for (int x = 0; x < m->source.w; x++) {
            if (pixel_at(m->source, x, y)[3] > 0) {
                low = (SDL_Point){NF_MIN(low.x, x), NF_MIN(low.y, y)};
                high = (SDL_Point){NF_MAX(high.x, x), y};
            }
        }
    }
    SDL_Point corners[4];
    SDL_Rect bounds = {0};
    for (int i = 0; i < 4; i++) {
        const nf_point at =
            to_target(m, i % 2 ? high.x + 1.5 : low.x - 0.5, i / 2 ? high.y + 1.5 : low.y - 0.5);
        corners[i] = (SDL_Point){(int)floor(NF_CLAMP(at.x, -MAX_COORDINATE, MAX_COORDINATE)),
                                 (int)floor(NF_CLAMP(at.y, -MAX_COORDINATE, MAX_COORDINATE))};
    }
    SDL_EnclosePoints(corners, 4, NULL, &bounds);
    return high.x < 0 ? (SDL_Rect){0}
                      : (SDL_Rect){bounds.x - 1, bounds.y - 1, bounds.w + 2, bounds.h + 2};
}

// Returns 0xAARRGGBB. Colours are weighted by alpha, or transparent pixels would bleed into edges.
static uint32_t sample_bilinear(const mapping *m, nf_point at)
{
    float sum[4] = {0};
    const int left = (int)floor(NF_CLAMP(at.x - 0.5, -2, m->source.w));
    const int top = (int)floor(NF_CLAMP(at.y - 0.5, -2, m->source.h));
    const float across = (float)NF_CLAMP(at.x - 0.5 - left, 0, 1);
    const float down = (float)NF_CLAMP(at.y - 0.5 - top, 0, 1);
    for (int i = 0; i < 4; i++) {
        const int x = NF_CLAMP(left + i % 2, 0, m->source.w - 1);
        const int y = NF_CLAMP(top + i / 2, 0, m->source.h - 1);
        const uint8_t *rgba = pixel_at(m->source, x, y);
        if (rgba[3] > 0 && (m->target.is_seamless || (x == left + i % 2 && y == top + i / 2))) {
            const float weight =
                (i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down) * (float)rgba[3];
            for (int channel = 0; channel < 3; channel++) {
                sum[channel] += weight * (float)rgba[channel];
            }
            sum[3] += weight;
        }
    }
    uint32_t argb = (uint32_t)lroundf(sum[3]);
    for (int channel = 0; channel < 3 && sum[3] > 0; channel++) {
        argb = argb << 8 | (uint32_t)NF_MIN(lroundf(sum[channel] / sum[3]), 255);
    }
    return argb;
}

// `source` holds the region's pixels.
static uint32_t *transform(nf_pixels source, nf_sprite_region region, nf_resample_target target,
                           SDL_Rect *area)
{
    const double angle = region.degrees * M_PI / 180;
    const mapping m = {source,
                       region,
                       target,
                       (region.flips_x ? -1.0 : 1.0) * target.w / region.w,
                       (region.flips_y ? -1.0 : 1.0) * target.h / region.h,
                       cos(angle),
                       sin(angle)};
    *area = target.is_seamless ? (SDL_Rect){0, 0, target.w, target.h} : visible_bounds(&m);
    if (area->w == 0) {
        return NULL;
    }
    uint32_t *argb = nf_alloc((size_t)area->w * (size_t)area->h, sizeof *argb);
    for (int y = 0; y < area->h; y++) {
        for (int x = 0; x < area->w; x++) {
            argb[y * area->w + x] =
                sample_bilinear(&m, to_source(&m, area->x + x + 0.5, area->y + y + 0.5));
        }
    }
    return argb;
}

uint32_t *nf_resample_sprite(nf_pixels sheet, nf_sprite_region region, nf_resample_target target,
                             SDL_Rect *area)
{
    const nf_pixels source = nf_pixels_part(sheet, region.x, region.y, region.w, region.h);
    const int w = NF_MIN(region.w, (int)ceil(target.w / MIN_BILINEAR_SCALE));
    const int h = NF_MIN(region.h, (int)ceil(target.h / MIN_BILINEAR_SCALE));
    if (w == region.w && h == region.h) {
        return transform(source, region, target, area);
    }
    SDL_Surface *small = shrink(source, w, h);
    region.offset.x *= (double)small->w / region.w;
    region.offset.y *= (double)small->h / region.h;
    region.w = small->w;
    region.h = small->h;
    uint32_t *argb = transform((nf_pixels){small->pixels, small->w, small->h, (size_t)small->pitch},
                               region, target, area);
    SDL_FreeSurface(small);
    return argb;
}
