#include "ui/art/stand_in.h"

#include "base/hash.h"
#include "base/random.h"
#include "ui/art/color.h"
#include "ui/art/surface.h"

#define HORIZON 0.56F

enum { RIDGES = 5, OCTAVES = 6, STARS = 90 };

typedef enum terrain { MOUNTAINS, DUNES, CITY, TERRAINS } terrain;

// Lengths are in heights of the picture, and x counts from its middle.
typedef struct scene {
    SDL_Surface *out;
    nf_random random;
    Uint32 zenith, middle, horizon, sun, night;
    terrain terrain;
    float sun_x, sun_y, sun_radius;
} scene;

static float between(scene *s, float low, float high)
{
    return low + (high - low) * (float)nf_random_between(&s->random, 0, 1000) / 1000;
}

static Uint32 blend(Uint32 from, Uint32 to, float amount)
{
    return nf_pixel_mix(from, to, (Uint32)(256 * NF_CLAMP(amount, 0, 1)));
}

static float x_of(const scene *s, int column)
{
    return ((float)column - (float)s->out->w / 2) / (float)s->out->h;
}

static void choose_colors(scene *s)
{
    // Pairs of hues, for the horizon and the zenith. The sky passes through those between.
    static const float skies[][2] = {{1.1F, 0.66F},  {0.93F, 0.68F},  {0.42F, 0.62F},
                                     {0.52F, 0.72F}, {0.13F, -0.06F}, {0.47F, 0.56F},
                                     {0.78F, 0.62F}, {1.02F, 0.84F},  {0.56F, 0.62F}};
    const float *sky = skies[nf_random_next(&s->random) % NF_COUNT(skies)];
    const float light = sky[0] + between(s, -0.03F, 0.03F);
    const float dark = sky[1] + between(s, -0.03F, 0.03F);
    s->zenith = nf_pixel_of(nf_color_from_hsv(dark, 0.8F, 0.24F));
    s->middle = nf_pixel_of(nf_color_from_hsv((light + dark) / 2, 0.68F, 0.62F));
    s->horizon = nf_pixel_of(nf_color_from_hsv(light, 0.62F, 1));
    s->sun = nf_pixel_of(nf_color_from_hsv(light, 0.16F, 1));
    s->night = nf_pixel_of(nf_color_from_hsv(dark, 0.75F, 0.11F));
}

static void paint_sky(const scene *s)
{
    const float height = (float)s->out->h;
    for (int row = 0; row < s->out->h; row++) {
        const float y = (float)row / height;
        const float low = y / HORIZON;
        const Uint32 sky =
            blend(blend(s->zenith, s->middle, low * 1.3F), s->horizon, low * low * low);
        const float dy = y - s->sun_y;
        Uint32 *pixels = nf_pixel_row(s->out, row);
        for (int column = 0; column < s->out->w; column++) {
            const float dx = x_of(s, column) - s->sun_x;
            const float outside = sqrtf(dx * dx + dy * dy) - s->sun_radius;
            const float far = 1 + 4 * NF_MAX(outside, 0);
            pixels[column] =
                blend(blend(sky, s->horizon, 0.7F / (far * far)), s->sun, 0.5F - outside * height);
        }
    }
}

static void paint_stars(scene *s)
{
    const float height = (float)s->out->h;
    for (int i = 0; i < STARS; i++) {
        const int column = s->out->w / 2 + (int)(between(s, -1, 1) * height);
        const float y = between(s, 0, HORIZON * 0.7F);
        const float light = between(s, 0.3F, 1) * (1 - y / HORIZON) * fminf(height / 400, 1);
        if (column >= 0 && column < s->out->w) {
            Uint32 *pixel = &nf_pixel_row(s->out, (int)(y * height))[column];
            *pixel = blend(*pixel, s->sun, light);
        }
    }
}

// How far a crest is below its highest.
static float dip_at(const scene *s, float x, const float *phases)
{
    if (s->terrain == CITY) {
        const float block = floorf(5 * x + phases[0] + 0.4F * sinf(7 * x + phases[1]));
        const float noise = sinf(block * 12.99F + phases[2]) * 437.6F;
        return 0.2F * sqrtf(noise - floorf(noise));
    }
    if (s->terrain == DUNES) {
        return 0.11F + 0.045F * sinf(1.3F * x + phases[0]) + 0.02F * sinf(2.9F * x + phases[1]);
    }
    float dip = 0;
    for (int i = 0; i < OCTAVES; i++) {
        const float scale = powf(2.13F, (float)i);
        dip += 0.1F / scale * fabsf(sinf(scale * x + phases[i]));
    }
    return dip;
}

// `depth` is 0 for the farthest ridge and 1 for the nearest. Mist gathers below each crest.
static void paint_ridge(scene *s, float depth)
{
    const float height = (float)s->out->h;
    const Uint32 haze = blend(s->horizon, s->middle, 0.35F + depth);
    const Uint32 rock = blend(blend(haze, s->middle, 0.6F), s->night, 0.12F + 0.88F * depth);
    float phases[OCTAVES];
    for (int i = 0; i < OCTAVES; i++) {
        phases[i] = between(s, 0, 7);
    }
    for (int column = 0; column < s->out->w; column++) {
        const float crest = HORIZON - 0.1F + 0.3F * depth +
                            dip_at(s, (3.1F - 1.4F * depth) * x_of(s, column), phases);
        for (int row = (int)(crest * height); row < s->out->h; row++) {
            const float below = (float)(row + 1) - crest * height;
            Uint32 *pixel = &nf_pixel_row(s->out, row)[column];
            *pixel = blend(*pixel, blend(rock, haze, below / height * 2.6F * (1 - depth)), below);
        }
    }
}

SDL_Surface *nf_stand_in_art(const char *title, int w, int h)
{
    scene s = {nf_surface_create(w, h), .random = {nf_hash_string(NF_HASH_START, title)}};
    choose_colors(&s);
    s.terrain = (terrain)(nf_random_next(&s.random) % TERRAINS);
    s.sun_x = between(&s, -0.4F, 0.4F);
    s.sun_y = between(&s, 0.3F, 0.46F);
    s.sun_radius = between(&s, 0.06F, 0.2F);
    paint_sky(&s);
    paint_stars(&s);
    for (int ridge = 0; ridge < RIDGES; ridge++) {
        paint_ridge(&s, (float)ridge / (RIDGES - 1));
    }
    return s.out;
}
