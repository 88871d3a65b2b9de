#include "analysis/downbeat.h"

enum { BAR = 4, BASS_BANDS = 5, PITCHED_BANDS = 52 }; // Up to about 130 Hz and 3 kHz.

// The evidence for each of the first beats.
typedef struct votes {
    double beats[BAR];
} votes;

static nf_spectrum loudness_between(const nf_onsets *onsets, double from, double until)
{
    nf_spectrum loudness = nf_onsets_spectrum(onsets, from, until);
    for (int band = 0; band < NF_BANDS; band++) {
        loudness.bands[band] = sqrtf(loudness.bands[band]);
    }
    return loudness;
}

// The bands that stand above their neighbours, as those of notes do and those of drums do not.
static nf_spectrum pitches_in(const nf_spectrum *sound)
{
    nf_spectrum pitches = {0};
    for (int band = 1; band + 1 < PITCHED_BANDS; band++) {
        const float beside = (sound->bands[band - 1] + sound->bands[band + 1]) / 2;
        pitches.bands[band] = fmaxf(0, sound->bands[band] - beside);
    }
    return pitches;
}

// At each beat, how much the `radius` beats from it on differ from those before it.
static void measure_changes(const nf_spectrum *beats, size_t count, size_t radius, double *changes)
{
    for (size_t i = 0; i < count; i++) {
        double sum = 0;
        for (int band = 0; band < NF_BANDS; band++) {
            float difference = 0;
            for (size_t k = 0; k < radius; k++) {
                difference += (i + k < count ? beats[i + k].bands[band] : 0) -
                              (i > k ? beats[i - 1 - k].bands[band] : 0);
            }
            sum += difference * difference;
        }
        changes[i] = sqrt(sum);
    }
}

// Leaves only the amount by which each value stands above both of its neighbours.
static void keep_peaks(double *values, size_t count)
{
    double before = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = values[i];
        values[i] = fmax(0, value - fmax(before, i + 1 < count ? values[i + 1] : 0));
        before = value;
    }
}

static double bass_rise(const nf_onsets *onsets, double seconds)
{
    const nf_spectrum before = loudness_between(onsets, seconds - 0.07, seconds - 0.02);
    const nf_spectrum after = loudness_between(onsets, seconds, seconds + 0.07);
    double rise = 0;
    for (int band = 0; band < BASS_BANDS; band++) {
        rise += fmaxf(0, after.bands[band] - before.bands[band]);
    }
    return rise;
}

// Each place in the bar gains by how many standard errors its values are above the mean. That is
// compressed, so that no one kind of evidence decides alone.
static void vote(votes *v, double weight, const double *values, size_t count)
{
    const size_t bars = count / BAR;
    double sums[BAR] = {0};
    double mean = 0;
    double mean_square = 0;
    for (size_t i = 0; i < bars * BAR; i++) {
        sums[i % BAR] += values[i];
        mean += values[i] / (double)(bars * BAR);
        mean_square += values[i] * values[i] / (double)(bars * BAR);
    }
    const double error = sqrt(fmax(mean_square - mean * mean, 1e-9) * (double)bars);
    for (int i = 0; i < BAR; i++) {
        v->beats[i] += weight * asinh((sums[i] - mean * (double)bars) / error / 2);
    }
}

// A file that starts at once may have been cut anywhere, so there the beat must be nearer.
static void vote_for_start(votes *v, const nf_onsets *onsets, const double *beats, size_t count)
{
    const double first_sound = nf_onsets_first_sound(onsets);
    for (size_t i = 0; i < count; i++) {
        if (fabs(beats[i] - first_sound) < (first_sound > 0 ? 0.06 : 0.02)) {
            v->beats[i % BAR] += 1.3;
        }
    }
}

int nf_first_downbeat(const nf_onsets *onsets, const double *beats, size_t count)
{
    if (count <= BAR) {
        return 0;
    }
    count--; // The last beat has no end.
    nf_spectrum *sounds = nf_alloc(count, sizeof *sounds);
    nf_spectrum *pitches = nf_alloc(count, sizeof *pitches);
    double *values = nf_alloc(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        sounds[i] = loudness_between(onsets, beats[i], beats[i + 1]);
        pitches[i] = pitches_in(&sounds[i]);
        values[i] = bass_rise(onsets, beats[i]);
    }
    votes v = {0};
    vote(&v, 0.15, values, count);
    measure_changes(pitches, count, 1, values);
    vote(&v, 0.3, values, count);
    measure_changes(pitches, count, BAR, values);
    keep_peaks(values, count);
    vote(&v, 0.5, values, count);
    measure_changes(sounds, count, BAR, values);
    keep_peaks(values, count);
    vote(&v, 0.3, values, count);
    vote_for_start(&v, onsets, beats, count);
    free(sounds);
    free(pitches);
    free(values);
    int best = 0;
    for (int i = 1; i < BAR; i++) {
        best = v.beats[i] > v.beats[best] ? i : best;
    }
    return best;
}
