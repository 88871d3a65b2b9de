#include "ui/art/color.h"

#include "ui/art/surface.h"
#include "ui/theme.h"

#define LEAST_ACCENT_LUMINANCE 0.42F
#define LEAST_MEAN_WEIGHT 0.002F // Below this, a picture is grey.

enum { SAMPLE_W = 48, SAMPLE_H = 27, HUES = 24 };

static Uint8 hsv_channel(float offset, float hue, float saturation, float value)
{
    const float sector = fmodf(offset + 6 * (hue - floorf(hue)), 6);
    return (Uint8)lrintf(255 * value *
                         (1 - saturation * NF_CLAMP(fminf(sector, 4 - sector), 0, 1)));
}

nf_color nf_color_from_hsv(float hue, float saturation, float value)
{
    return (nf_color){hsv_channel(5, hue, saturation, value),
                      hsv_channel(3, hue, saturation, value),
                      hsv_channel(1, hue, saturation, value), 255};
}

static float linear(Uint8 channel)
{
    const float level = (float)channel / 255;
    return level <= 0.04045F ? level / 12.92F : powf((level + 0.055F) / 1.055F, 2.4F);
}

float nf_luminance(nf_color color)
{
    return 0.2126F * linear(color.r) + 0.7152F * linear(color.g) + 0.0722F * linear(color.b);
}

// Adds a pixel to its hue. Bright and vivid ones count for far more, so a sunset beats its night
// sky.
static void add_to_histogram(Uint32 pixel, float *weights)
{
    const float r = (float)(pixel >> 16 & 255) / 255;
    const float g = (float)(pixel >> 8 & 255) / 255;
    const float b = (float)(pixel & 255) / 255;
    const float value = fmaxf(r, fmaxf(g, b));
    const float chroma = value - fminf(r, fminf(g, b));
    const float turns = atan2f(sqrtf(3) * (g - b), 2 * r - g - b) / (2 * (float)M_PI);
    weights[(lrintf(turns * HUES) + HUES) % HUES] += chroma * chroma * value * value;
}

nf_color nf_accent_of(SDL_Surface *pixels)
{
    SDL_Surface *sample = nf_surface_cover(pixels, SAMPLE_W, SAMPLE_H);
    float weights[HUES] = {0};
    for (int i = 0; i < SAMPLE_W * SAMPLE_H; i++) {
        add_to_histogram(nf_pixel_row(sample, i / SAMPLE_W)[i % SAMPLE_W], weights);
    }
    SDL_FreeSurface(sample);
    int best = 0;
    float most = 0;
    for (int hue = 0; hue < HUES; hue++) {
        const float near =
            weights[hue] + (weights[(hue + 1) % HUES] + weights[(hue + HUES - 1) % HUES]) / 2;
        best = near > most ? hue : best;
        most = fmaxf(near, most);
    }
    if (most < LEAST_MEAN_WEIGHT * SAMPLE_W * SAMPLE_H) {
        return NF_ACCENT;
    }
    nf_color accent = nf_color_from_hsv((float)best / HUES, 0.66F, 1);
    while (nf_luminance(accent) < LEAST_ACCENT_LUMINANCE) {
        accent = nf_color_mix(accent, NF_RGB(0xFFFFFF), 0.04F);
    }
    return accent;
}
