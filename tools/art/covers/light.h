// Colours in linear light, where 1 is the screen's white and a lamp may be far brighter, and the
// noise that the covers are made from.
#pragma once
#include <math.h>
#include <stdint.h>

typedef struct rgb {
    double r, g, b;
} rgb;

typedef struct point {
    double x, y;
} point;

rgb hex(uint32_t srgb); // From 0xRRGGBB.

static inline rgb times(rgb c, double k)
{
    return (rgb){c.r * k, c.g * k, c.b * k};
}

static inline rgb plus(rgb a, rgb b)
{
    return (rgb){a.r + b.r, a.g + b.g, a.b + b.b};
}

static inline rgb mix(rgb a, rgb b, double share)
{
    return plus(times(a, 1 - share), times(b, share));
}

static inline rgb lamp(uint32_t srgb, double power)
{
    return times(hex(srgb), power);
}

static inline double clamp01(double x)
{
    return x < 0 ? 0 : fmin(x, 1);
}

// From 0 to 1 as `x` goes from `from` to `to`, which may be the smaller.
static inline double smooth(double from, double to, double x)
{
    const double t = clamp01((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static inline double bell(double x, double width)
{
    return exp(-x * x / (width * width));
}

// Evenly spaced sRGB colours, from 0 to 1.
rgb ramp(const uint32_t *stops, int count, double at);

// Each is from 0 to 1, and depends only on its arguments.
double chance(int item, int trait);
double noise(double x, double y);  // Smooth, with features one unit apart.
double clouds(double x, double y); // Five octaves of it.

static inline double between(double low, double high, int item, int trait)
{
    return low + (high - low) * chance(item, trait);
}
