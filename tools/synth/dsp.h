// The small parts that instruments and effects are built from. Inline: they run once a sample.
#pragma once
#include <math.h>
#include <stdint.h>

enum { SAMPLE_RATE = 44100 };

#define TAU 6.283185307179586
#define FLAT_Q 0.7071
#define DENORMAL_GUARD 1e-18 // Keeps a decaying state out of the range where arithmetic is slow.

typedef struct frame {
    float left, right;
} frame;

typedef struct sound {
    frame *frames;
    int count;
} sound;

static inline int frames_in(double seconds)
{
    return (int)lround(seconds * SAMPLE_RATE);
}

static inline double seconds_at(int i)
{
    return (double)i / SAMPLE_RATE;
}

static inline double from_db(double db)
{
    return pow(10, db / 20);
}

// The factor that, applied once a sample, decays to 1/e in `seconds`.
static inline double decay_factor(double seconds)
{
    return exp(-1 / (seconds * SAMPLE_RATE));
}

// White noise from -1 to 1, by xorshift. `state` must not be 0.
static inline double noise(uint32_t *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state / 2147483648.0 - 1;
}

// Brings a phase from [0, 2) back into [0, 1).
static inline double wrap(double phase)
{
    return phase >= 1 ? phase - 1 : phase;
}

// A trapezoidal state-variable filter, which stays stable while its cutoff moves.
typedef struct filter {
    double g, damping, scale;
    double band_state, low_state;
} filter;

typedef struct filtered {
    double low, band, high;
} filtered;

static inline void filter_tune(filter *f, double hz, double q)
{
    f->g = tan(TAU / 2 * fmin(hz, 0.45 * SAMPLE_RATE) / SAMPLE_RATE);
    f->damping = 1 / q;
    f->scale = 1 / (1 + f->g * (f->g + f->damping));
}

static inline filter filter_at(double hz, double q)
{
    filter f = {0};
    filter_tune(&f, hz, q);
    return f;
}

static inline filtered filter_run(filter *f, double in)
{
    filtered out;
    in += DENORMAL_GUARD;
    out.high = (in - (f->g + f->damping) * f->band_state - f->low_state) * f->scale;
    out.band = f->g * out.high + f->band_state;
    out.low = f->g * out.band + f->low_state;
    f->band_state = 2 * out.band - f->band_state;
    f->low_state = 2 * out.low - f->low_state;
    return out;
}
