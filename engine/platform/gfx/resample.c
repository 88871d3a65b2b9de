#include "platform/gfx/resample.h"

enum { MAX_SAMPLES = 6, FURTHEST = 4096 };

// From the fitting's pixels to the cut's, and back.
typedef struct mapping {
    nf_pixels source;
    nf_sprite_region region;
    nf_resample_target target;
    double scale_x, scale_y; // Negative where it flips.
    double cosine, sine;
} mapping;

static nf_point forwards(const mapping *m, double x, double y)
{
    const nf_point shift = nf_steady_shift(m->region.offset, m->scale_x, m->scale_y);
    x = (x - m->region.w / 2.0) * m->scale_x + shift.x;
    y = (y - m->region.h / 2.0) * m->scale_y + shift.y;
    return (nf_point){x * m->cosine - y * m->sine + m->target.w / 2.0,
                      x * m->sine + y * m->cosine + m->target.h / 2.0 + m->target.y_offset};
}

static nf_point backwards(const mapping *m, double x, double y)
{
    x -= m->target.w / 2.0;
    y -= m->target.h / 2.0 + m->target.y_offset;
    return (nf_point){
        (x * m->cosine + y * m->sine) / m->scale_x + m->region.w / 2.0 - m->region.offset.x,
        (y * m->cosine - x * m->sine) / m->scale_y + m->region.h / 2.0 - m->region.offset.y};
}

static const uint8_t *pixel_at(nf_pixels pixels, int x, int y)
{
    return nf_pixels_part(pixels, x, y, 1, 1).rgba;
}

// Where all that is not clear comes to lie.
static SDL_Rect reach_of(const mapping *m)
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
    SDL_Rect reach = {0};
    for (int i = 0; i < 4; i++) {
        const nf_point at =
            forwards(m, i % 2 ? high.x + 1.5 : low.x - 0.5, i / 2 ? high.y + 1.5 : low.y - 0.5);
        corners[i] = (SDL_Point){(int)floor(NF_CLAMP(at.x, -FURTHEST, FURTHEST)),
                                 (int)floor(NF_CLAMP(at.y, -FURTHEST, FURTHEST))};
    }
    SDL_EnclosePoints(corners, 4, NULL, &reach);
    return high.x < 0 ? (SDL_Rect){0}
                      : (SDL_Rect){reach.x - 1, reach.y - 1, reach.w + 2, reach.h + 2};
}

// Colours are weighted by their alpha, or what is clear would bleed into the edges.
static void add_sample(const mapping *m, nf_point at, float *sum)
{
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
}

static uint32_t resample_pixel(const mapping *m, int x, int y, int samples)
{
    float sum[4] = {0};
    for (int down = 0; down < samples; down++) {
        for (int across = 0; across < samples; across++) {
            add_sample(m, backwards(m, x + (across + 0.5) / samples, y + (down + 0.5) / samples),
                       sum);
        }
    }
    uint32_t argb = (uint32_t)lroundf(sum[3] / (float)(samples * samples));
    for (int channel = 0; channel < 3 && sum[3] > 0; channel++) {
        argb = argb << 8 | (uint32_t)NF_MIN(lroundf(sum[channel] / sum[3]), 255);
    }
    return argb;
}

uint32_t *nf_resample(nf_pixels sheet, nf_sprite_region region, nf_resample_target target,
                      SDL_Rect *area)
{
    const double angle = region.degrees * M_PI / 180;
    const mapping m = {nf_pixels_part(sheet, region.x, region.y, region.w, region.h),
                       region,
                       target,
                       (region.flips_x ? -1.0 : 1.0) * target.w / region.w,
                       (region.flips_y ? -1.0 : 1.0) * target.h / region.h,
                       cos(angle),
                       sin(angle)};
    *area = target.is_seamless ? (SDL_Rect){0, 0, target.w, target.h} : reach_of(&m);
    if (area->w == 0) {
        return NULL;
    }
    // Each sample takes in two pixels each way, and between them they must miss none.
    const int samples =
        (int)fmin(ceil(0.6 / fmin(fabs(m.scale_x), fabs(m.scale_y)) - 0.01), MAX_SAMPLES);
    uint32_t *argb = nf_alloc((size_t)area->w * (size_t)area->h, sizeof *argb);
    for (int y = 0; y < area->h; y++) {
        for (int x = 0; x < area->w; x++) {
            argb[y * area->w + x] =
                resample_pixel(&m, area->x + x, area->y + y, NF_MAX(samples, 1));
        }
    }
    return argb;
}
