#include "draft/attack.h"

#define LONGEST_SUSTAIN 4.0 // Seconds.
#define SILENT_LEVEL 0.02F
// The least share of a sound that is heard to be new, with a peak of onset strength and without.
#define FAINTEST 0.07F
#define FAINTEST_BLUR 0.11F

// In bands. The melody is sought from 375 Hz to 6 kHz.
enum { MELODY_FROM = 15, MELODY_UNTIL = 64 };
static const int register_starts[NF_REGISTERS + 1] = {0, 5, 16, 36, 56, NF_BANDS};

static nf_spectrum loudness_of(nf_spectrum spectrum)
{
    for (int band = 0; band < NF_BANDS; band++) {
        spectrum.bands[band] = logf(1 + 3 * spectrum.bands[band]);
    }
    return spectrum;
}

static nf_spectrum rise_over(const nf_spectrum *before, nf_spectrum after)
{
    for (int band = 0; band < NF_BANDS; band++) {
        after.bands[band] = NF_MAX(0, after.bands[band] - before->bands[band]);
    }
    return after;
}

// What stands out from the bands beside it: tones do, and drums do not.
static nf_spectrum partials_of(const nf_spectrum *loudness)
{
    nf_spectrum partials = {0};
    for (int band = 2; band < NF_BANDS - 2; band++) {
        const float *b = &loudness->bands[band];
        partials.bands[band] = NF_MAX(0, b[0] - (b[-2] + b[-1] + b[1] + b[2]) / 4);
    }
    return partials;
}

static float mean_of(const nf_spectrum *spectrum, int from, int until)
{
    float sum = 0;
    for (int band = from; band < until; band++) {
        sum += spectrum->bands[band];
    }
    return sum / (float)(until - from);
}

static float dot_product(const nf_spectrum *a, const nf_spectrum *b)
{
    float sum = 0;
    for (int band = 0; band < NF_BANDS; band++) {
        sum += a->bands[band] * b->bands[band];
    }
    return sum;
}

static float centroid(const nf_spectrum *spectrum)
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
    if (full <= 0.1F * dot_product(&after_decay, &after_decay)) {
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

static void measure_registers(const nf_spectrum *rise, float *out)
{
    for (int i = 0; i < NF_REGISTERS; i++) {
        out[i] = sqrtf(mean_of(rise, register_starts[i], register_starts[i + 1]));
    }
}

// Over longer times than a drum needs, since a voice or a bow starts slowly.
static void measure_tones(const nf_onsets *onsets, double at, nf_attack *attack)
{
    const nf_spectrum before = loudness_of(nf_onsets_spectrum(onsets, at - 0.07, at - 0.012));
    const nf_spectrum after = loudness_of(nf_onsets_spectrum(onsets, at + 0.03, at + 0.09));
    const nf_spectrum swell = rise_over(&before, after);
    const nf_spectrum old_partials = partials_of(&before);
    const nf_spectrum partials = rise_over(&old_partials, partials_of(&after));
    measure_registers(&swell, &attack->measures[NF_MEASURE_SWELL]);
    attack->measures[NF_MEASURE_MELODY] = sqrtf(mean_of(&partials, MELODY_FROM, MELODY_UNTIL));
    attack->measures[NF_MEASURE_BASS] = sqrtf(mean_of(&partials, 0, MELODY_FROM));
    attack->pitch = centroid(&swell);
}

float nf_attack_clarity(const nf_onsets *onsets, double seconds, double radius)
{
    const float peak = nf_curve_peak_near(&onsets->strength, seconds, radius);
    return peak >= nf_curve_peak_near(&onsets->strength, seconds, radius + 0.015) ? peak : 0;
}

nf_attack nf_attack_at(const nf_onsets *onsets, double seconds)
{
    const nf_spectrum before = nf_onsets_spectrum(onsets, seconds - 0.05, seconds - 0.018);
    const nf_spectrum after = nf_onsets_spectrum(onsets, seconds + 0.005, seconds + 0.04);
    const nf_spectrum growth = rise_over(&before, after);
    const nf_spectrum loudness_before = loudness_of(before);
    const nf_spectrum hit = rise_over(&loudness_before, loudness_of(after));
    const float level = nf_spectrum_level(&after), accent = nf_spectrum_level(&growth);
    nf_attack attack = {.sustain = (float)sustain(onsets, seconds, &before),
                        .clarity = nf_attack_clarity(onsets, seconds, 0.02)};
    float *measures = attack.measures;
    measures[NF_MEASURE_STRENGTH] = sqrtf(nf_curve_peak_near(&onsets->strength, seconds, 0.02));
    measures[NF_MEASURE_EDGE] = sqrtf(nf_curve_peak_near(&onsets->edge, seconds, 0.015));
    measures[NF_MEASURE_CLARITY] = sqrtf(attack.clarity);
    measures[NF_MEASURE_ACCENT] = sqrtf(accent);
    measures[NF_MEASURE_LEVEL] = sqrtf(level);
    measures[NF_MEASURE_SUSTAIN] = sqrtf(attack.sustain);
    measure_registers(&hit, &measures[NF_MEASURE_HIT]);
    measure_tones(onsets, seconds, &attack);
    // A sound that is cut off clicks, but nothing begins there.
    const bool goes_on = level > fmaxf(SILENT_LEVEL, 0.6F * nf_spectrum_level(&before));
    attack.is_heard = goes_on && accent > (attack.clarity > 0 ? FAINTEST : FAINTEST_BLUR) * level;
    return attack;
}
