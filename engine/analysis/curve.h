// A quantity sampled at even steps of song time, such as onset strength.
#pragma once
#include "base/array.h"

typedef struct nf_curve {
    float *items; // Item i is at i * step seconds. free(curve.items) releases it.
    size_t count, capacity;
    double step;
} nf_curve;

nf_curve nf_curve_make(size_t count, double step); // All zeros.

static inline double nf_curve_seconds(const nf_curve *curve)
{
    return (double)curve->count * curve->step;
}

// Interpolates. Outside the curve it is 0.
static inline float nf_curve_at(const nf_curve *curve, double seconds)
{
    const double place = seconds / curve->step;
    if (!(place >= 0 && place + 1 < (double)curve->count)) {
        return 0;
    }
    const float *item = &curve->items[(size_t)place];
    return item[0] + (item[1] - item[0]) * (float)(place - (double)(size_t)place);
}

// The greatest item within `radius` seconds of a moment.
float nf_curve_peak_near(const nf_curve *curve, double seconds, double radius);

// Replaces each item by its local z-score, so that a quiet verse weighs nearly as much as a loud
// chorus.
void nf_curve_standardise(nf_curve *curve);

// The mean at `count` moments, each moved by `shift` seconds.
double nf_curve_mean_at(const nf_curve *curve, const double *seconds, size_t count, double shift);
// The shift between `min` and `max` that makes that mean greatest.
double nf_curve_best_shift(const nf_curve *curve, const double *seconds, size_t count, double min,
                           double max);
