#include "analysis/beat_phase.h"

// The signals that tell beats from off-beats.
typedef struct features {
    const nf_onsets *onsets;
    nf_curve bass, middle; // Level rises in the kick drum's range, and the snare's.
    double first_sound;
} features;

static double mean_on_grid(const nf_curve *curve, double first, double period)
{
    const int count = (int)(nf_curve_seconds(curve) / period);
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += nf_curve_at(curve, first + i * period);
    }
    return sum / NF_MAX(count, 1);
}

// Low sounds take a while to build, so this looks a little later too.
static double peak_on_grid(const nf_curve *curve, double first, double period)
{
    double peak = 0;
    for (int i = -1; i <= 3; i++) {
        peak = fmax(peak, mean_on_grid(curve, first + i * curve->step, period));
    }
    return peak;
}

// From -1 to 1. Amounts well under `floor` count for little.
static double contrast(double a, double b, double floor)
{
    return (a - b) / (a + b + floor);
}

static double contrast_on_grid(const nf_curve *curve, double a, double b, double period,
                               double floor)
{
    return contrast(peak_on_grid(curve, a, period), peak_on_grid(curve, b, period), floor);
}

// How much more weight of sound falls on the grid through `a` than on that through `b`.
static double weight_margin(const features *c, double a, double b, double period)
{
    return 0.7 * contrast_on_grid(&c->onsets->strength, a, b, period, 2) +
           1.0 * contrast_on_grid(&c->bass, a, b, period, 1) +
           0.6 * contrast_on_grid(&c->middle, a, b, period, 1);
}

// How much the `radius` slots after slots[0] differ from those before it.
static double change_at(const nf_spectrum *slots, int radius)
{
    double sum = 0;
    for (int band = 0; band < NF_BANDS; band++) {
        float difference = 0;
        for (int i = 0; i < radius; i++) {
            difference += slots[i].bands[band] - slots[-1 - i].bands[band];
        }
        sum += difference * difference;
    }
    return sum / (radius * radius);
}

// Whether the sound changes most at even slots (up to 1) or at odd ones (down to -1). Both sides of
// a change hold as many beats as off-beats, so a pattern that only repeats has no effect.
static double change_margin_over(const nf_spectrum *slots, int count, int radius)
{
    const double min = 0.05;
    double votes[2] = {0};
    double squares = 1;
    for (int i = radius + 1; i + radius + 1 < count; i++) {
        const double beside =
            fmax(change_at(slots + i - 1, radius), change_at(slots + i + 1, radius));
        const double vote = fmax(0, sqrt(fmax(0, change_at(slots + i, radius) - beside)) - min);
        votes[i % 2] += vote;
        squares += vote * vote;
    }
    return contrast(votes[0], votes[1], sqrt(squares));
}

// Chords, riffs and sections change on the beat.
static double change_margin(const nf_onsets *onsets, double first, double period)
{
    enum { SILENT_SLOTS = 10 }; // Before the song, so that its start is a change too.
    const double slot = period / 2;
    const int count = SILENT_SLOTS + (int)((nf_seconds(onsets->length_us) - first) / slot);
    nf_spectrum *slots = nf_alloc((size_t)count, sizeof *slots);
    for (int i = 0; i < count; i++) {
        const double from = first + (i - SILENT_SLOTS) * slot;
        slots[i] = nf_onsets_spectrum(onsets, from, from + slot);
        for (int band = 0; band < NF_BANDS; band++) {
            slots[i].bands[band] = sqrtf(slots[i].bands[band]);
        }
    }
    const double margin = 0.3 * change_margin_over(slots, count, 2) +
                          0.6 * change_margin_over(slots, count, 4) +
                          0.6 * change_margin_over(slots, count, 8);
    free(slots);
    return margin;
}

// A song mostly starts on a beat, but a file that starts at once may have been cut anywhere.
static double start_margin(const features *c, double first, double period)
{
    return (c->first_sound > 0 ? 0.3 : 0.1) * cos(2 * M_PI * (c->first_sound - first) / period);
}

// How much better the grid through `first` fits than the one half a period later.
static double beat_margin(const features *c, double first, double period)
{
    return weight_margin(c, first, first + period / 2, period) +
           change_margin(c->onsets, first, period) + start_margin(c, first, period);
}

// The strength at each moment of a beat, over all the beats.
static nf_curve fold(const nf_curve *strength, double period)
{
    const size_t count = 2 * (size_t)lround(period / 0.004);
    nf_curve folded = nf_curve_make(count, period / (double)count);
    for (size_t i = 0; i < count; i++) {
        folded.items[i] = (float)mean_on_grid(strength, (double)i * folded.step, period);
    }
    return folded;
}

// The highest point within `radius` seconds of `place`, wrapping at the ends.
static size_t peak_near(const nf_curve *folded, size_t place, double radius)
{
    const size_t steps = (size_t)(radius / folded->step);
    size_t peak = place % folded->count;
    for (size_t i = 0; i <= 2 * steps; i++) {
        const size_t other = (place + folded->count - steps + i) % folded->count;
        peak = folded->items[other] > folded->items[peak] ? other : peak;
    }
    return peak;
}

static size_t heaviest_peak(const features *c, const nf_curve *folded, double period)
{
    const size_t highest = peak_near(folded, 0, period / 2);
    size_t heaviest = highest;
    for (size_t i = 0; i < folded->count; i++) {
        if (folded->items[i] > 0.2 * folded->items[highest] &&
            peak_near(folded, i, period / 7) == i &&
            weight_margin(c, (double)i * folded->step, (double)heaviest * folded->step, period) >
                0) {
            heaviest = i;
        }
    }
    return heaviest;
}

static nf_beat_phase choose_beat(const features *c, double period)
{
    nf_curve folded = fold(&c->onsets->strength, period);
    const size_t heaviest = heaviest_peak(c, &folded, period);
    const size_t opposite = peak_near(&folded, heaviest + folded.count / 2, 0.015);
    const size_t after = peak_near(&folded, heaviest + folded.count / 3, period / 16);
    const size_t before = peak_near(&folded, heaviest + folded.count * 2 / 3, period / 16);
    const float unswung = fmaxf(folded.items[opposite], folded.items[before]);
    nf_beat_phase phase = {(double)heaviest * folded.step, 1};
    const double halfway = phase.offset + period / 2;
    if (folded.items[after] > fmaxf(2 * unswung, 0.3F * folded.items[heaviest])) {
        // Swing goes long, short, so this may be only the short note that leads into the beat.
        const double next = (double)after * folded.step;
        const double margin =
            0.6 + weight_margin(c, next, phase.offset, period) + start_margin(c, next, period);
        phase = (nf_beat_phase){margin > 0 ? next : phase.offset, fabs(margin)};
    } else if (folded.items[opposite] > 0.1 * folded.items[heaviest]) {
        const double margin = beat_margin(c, phase.offset, period);
        phase = (nf_beat_phase){margin < 0 ? (double)opposite * folded.step : phase.offset,
                                fabs(margin)};
    } else if (contrast_on_grid(&c->bass, halfway, phase.offset, period, 1) > 0.1) {
        // A kick drum alone is too narrow a sound to show in the strength of a noisy mix.
        const double margin = 0.5 + beat_margin(c, halfway, period);
        phase = (nf_beat_phase){margin > 0 ? halfway : phase.offset, fabs(margin) / 2};
    }
    free(folded.items);
    return phase;
}

static double refine_offset(const nf_onsets *onsets, double first, double period)
{
    NF_ARRAY(double) beats = {0};
    while ((double)beats.count * period < nf_seconds(onsets->length_us)) {
        NF_PUSH(beats, (double)beats.count * period);
    }
    const double refined = nf_onsets_sharpen(onsets, beats.items, beats.count, first);
    free(beats.items);
    return refined;
}

nf_beat_phase nf_beat_phase_find(const nf_onsets *onsets, double period)
{
    const features c = {onsets, nf_onsets_growth(onsets, 0, 80), nf_onsets_growth(onsets, 130, 400),
                        nf_onsets_first_sound(onsets)};
    nf_beat_phase phase = choose_beat(&c, period);
    // A beat on the very first sample may be measured slightly before it.
    const double tolerance = 0.005;
    const double refined = refine_offset(onsets, phase.offset, period);
    phase.offset = fmax(0, fmod(refined + period + tolerance, period) - tolerance);
    // Starting on the stronger of two beats keeps the offset right at half the tempo.
    const bool opens_the_song = fabs(c.first_sound - phase.offset) < 0.03;
    if (beat_margin(&c, phase.offset, 2 * period) < (opens_the_song ? -0.4 : -0.1)) {
        phase.offset += period;
    }
    free(c.bass.items);
    free(c.middle.items);
    return phase;
}
