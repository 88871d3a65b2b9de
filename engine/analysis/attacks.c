#include "analysis/attacks.h"

#define MIN_STRENGTH 0.8F
#define LONGEST_SUSTAIN 4.0 // Seconds.

typedef struct grid {
    const nf_onsets *onsets;
    double offset, period;
} grid;

static double seconds_at(const grid *g, int tick)
{
    return g->offset + tick * g->period / NF_TICKS;
}

// The height of a peak that belongs to this tick, and 0 on the slope of one that does not.
static float strength_at(const grid *g, int tick)
{
    const nf_curve *strength = &g->onsets->strength;
    const double radius = fmin(0.025, g->period / 14);
    const float peak = nf_curve_peak_near(strength, seconds_at(g, tick), radius);
    return peak >= nf_curve_peak_near(strength, seconds_at(g, tick), radius + 0.015) ? peak : 0;
}

// A beat is split as its neighbours are, so that one stray sound does not make a triplet.
static int ticks_between_notes(const grid *g, int beat)
{
    enum { NEIGHBOURS = 4, QUARTER = NF_TICKS / 4, THIRD = NF_TICKS / 3 };
    float quarters = 0;
    float thirds = 0;
    for (int other = beat - NEIGHBOURS; other <= beat + NEIGHBOURS; other++) {
        for (int tick = 1; tick < NF_TICKS; tick++) {
            quarters += tick % QUARTER == 0 ? strength_at(g, other * NF_TICKS + tick) : 0;
            thirds += tick % THIRD == 0 ? strength_at(g, other * NF_TICKS + tick) : 0;
        }
    }
    return thirds > 1.2F * quarters ? THIRD : QUARTER;
}

static nf_spectrum rise_over(const nf_spectrum *before, nf_spectrum after)
{
    for (int band = 0; band < NF_BANDS; band++) {
        after.bands[band] = fmaxf(0, after.bands[band] - before->bands[band]);
    }
    return after;
}

static float dot_product(const nf_spectrum *a, const nf_spectrum *b)
{
    float sum = 0;
    for (int band = 0; band < NF_BANDS; band++) {
        sum += a->bands[band] * b->bands[band];
    }
    return sum;
}

static float spectral_centroid(const nf_spectrum *spectrum)
{
    float moment = 0;
    for (int band = 0; band < NF_BANDS; band++) {
        moment += (float)band * spectrum->bands[band] * spectrum->bands[band];
    }
    return moment / (dot_product(spectrum, spectrum) + 1e-9F);
}

// How long the tone that remains after any drum has decayed takes to fall to half its level.
static double sustain(const nf_onsets *onsets, double at, const nf_spectrum *before)
{
    const double decay_seconds = 0.08;
    const double step = 0.04;
    const nf_spectrum after_decay =
        nf_onsets_spectrum(onsets, at + decay_seconds, at + 2 * decay_seconds);
    const nf_spectrum tone = rise_over(before, after_decay);
    const float full = dot_product(&tone, &tone);
    if (full <= 0.25F * dot_product(&after_decay, &after_decay)) {
        return 0;
    }
    double length = 2 * decay_seconds;
    while (length < LONGEST_SUSTAIN) {
        const nf_spectrum left =
            rise_over(before, nf_onsets_spectrum(onsets, at + length, at + length + step));
        if (dot_product(&left, &tone) < full / 2) {
            break;
        }
        length += step;
    }
    return length;
}

static void add_attack(const grid *g, int tick, nf_attacks *attacks)
{
    const double at = seconds_at(g, tick);
    const float strength = strength_at(g, tick);
    if (strength < MIN_STRENGTH || at < 0 || nf_us(at + 0.05) > g->onsets->length_us) {
        return;
    }
    const nf_spectrum before = nf_onsets_spectrum(g->onsets, at - 0.06, at - 0.025);
    const nf_spectrum after = nf_onsets_spectrum(g->onsets, at + 0.01, at + 0.05);
    // A sound that is cut off clicks, but nothing begins there.
    if (nf_spectrum_level(&after) < fmaxf(0.02F, 0.7F * nf_spectrum_level(&before))) {
        return;
    }
    const nf_spectrum rise = rise_over(&before, after);
    NF_PUSH(*attacks, (nf_attack){.tick = tick,
                                  .strength = strength,
                                  .loudness = nf_spectrum_level(&rise),
                                  .pitch = spectral_centroid(&rise),
                                  .sustain = (float)sustain(g->onsets, at, &before)});
}

nf_attacks nf_attacks_find(const nf_onsets *onsets, const nf_beat *beat)
{
    const grid g = {onsets, nf_seconds(beat->offset_us), 60 / beat->bpm};
    nf_attacks attacks = {0};
    for (int i = 0; nf_us(seconds_at(&g, i * NF_TICKS)) < onsets->length_us; i++) {
        const int step = ticks_between_notes(&g, i);
        for (int tick = 0; tick < NF_TICKS; tick += step) {
            add_attack(&g, i * NF_TICKS + tick, &attacks);
        }
    }
    return attacks;
}
