#include "light.h"

static double linear(uint32_t level)
{
    return pow((level & 0xFF) / 255.0, 2.2);
}

rgb hex(uint32_t srgb)
{
    return (rgb){linear(srgb >> 16), linear(srgb >> 8), linear(srgb)};
}

// A B-spline, since the eye sees a line wherever a gradient's slope jumps.
rgb ramp(const uint32_t *stops, int count, double at)
{
    const double place = clamp01(at) * (count - 1);
    const int nearest = (int)lround(place);
    const double t = place - nearest + 0.5;
    const rgb middle = hex(stops[nearest]);
    const rgb before = mix(hex(stops[nearest > 0 ? nearest - 1 : 0]), middle, (1 + t) / 2);
    const rgb after = mix(middle, hex(stops[nearest + 1 < count ? nearest + 1 : nearest]), t / 2);
    return mix(before, after, t);
}

double chance(int item, int trait)
{
    uint32_t bits = (uint32_t)item * 0x9E3779B1U + (uint32_t)trait * 0x85EBCA77U + 1;
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return (bits ^ bits >> 16) / 4294967296.0;
}

double noise(double x, double y)
{
    const int column = (int)floor(x);
    const int row = (int)floor(y);
    const double u = smooth(0, 1, x - column);
    const double v = smooth(0, 1, y - row);
    return (chance(column, row) * (1 - u) + chance(column + 1, row) * u) * (1 - v) +
           (chance(column, row + 1) * (1 - u) + chance(column + 1, row + 1) * u) * v;
}

double clouds(double x, double y)
{
    double sum = 0;
    for (int octave = 0; octave < 5; octave++) {
        const double size = 1 << octave;
        sum += noise(x * size + 17.3 * octave, y * size + 9.1 * octave) / size;
    }
    return sum * 16 / 31;
}
