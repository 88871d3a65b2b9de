#include "analysis/tempo_search.h"

#include <kiss_fftr.h>

#define TYPICAL_BPM 138.0

// How a curve repeats: its power spectrum and its autocorrelation.
typedef struct periodicity {
    nf_curve power;           // By frequency: its "seconds" are hertz.
    nf_curve autocorrelation; // By lag in seconds; 1 is identical.
} periodicity;

// `all` is of every frequency. `low` is of those under 500 Hz, which leaves out cymbals.
typedef struct periodicities {
    periodicity all, low;
} periodicities;

static kiss_fftr_cfg plan(size_t size, bool inverse)
{
    kiss_fftr_cfg made = kiss_fftr_alloc((int)size, inverse, NULL, NULL);
    if (!made) {
        nf_out_of_memory();
    }
    return made;
}

// The more `padding`, the finer the steps of `power`.
static periodicity measure_periodicity(const nf_curve *curve, size_t padding)
{
    const size_t size = (size_t)kiss_fftr_next_fast_size_real((int)(curve->count * padding));
    periodicity r = {nf_curve_make(size / 2 + 1, 1 / (curve->step * (double)size)),
                     nf_curve_make(size, curve->step)};
    // A little blur tolerates players who are a few milliseconds out.
    for (size_t i = 1; i + 1 < curve->count; i++) {
        r.autocorrelation.items[i] =
            curve->items[i - 1] + 2 * curve->items[i] + curve->items[i + 1];
    }
    kiss_fft_cpx *bins = nf_alloc(r.power.count, sizeof *bins);
    kiss_fftr_cfg forward = plan(size, false);
    kiss_fftr(forward, r.autocorrelation.items, bins);
    kiss_fftr_free(forward);
    double total = 1e-9;
    for (size_t i = 0; i < r.power.count; i++) {
        r.power.items[i] = bins[i].r * bins[i].r + bins[i].i * bins[i].i;
        total += r.power.items[i];
    }
    for (size_t i = 0; i < r.power.count; i++) {
        r.power.items[i] /= (float)total;
        bins[i] = (kiss_fft_cpx){r.power.items[i] / 2, 0};
    }
    kiss_fftr_cfg backward = plan(size, true);
    kiss_fftri(backward, bins, r.autocorrelation.items);
    kiss_fftr_free(backward);
    r.autocorrelation.count = curve->count;
    free(bins);
    return r;
}

static void free_periodicity(periodicity *r)
{
    free(r->power.items);
    free(r->autocorrelation.items);
}

static double autocorrelation(const periodicity *r, double bpm, double beats)
{
    return nf_curve_at(&r->autocorrelation, beats * 60 / bpm);
}

// The amplitude of all frequencies within 1% of `times` cycles a beat.
static double amplitude(const periodicity *r, double bpm, int times)
{
    const double place = times * bpm / 60 / r->power.step;
    double sum = 0;
    for (size_t i = (size_t)(place * 0.99); (double)i < place * 1.01 && i < r->power.count; i++) {
        sum += r->power.items[i];
    }
    return sqrt(sum);
}

static double octaves_from_typical(double bpm)
{
    return log2(bpm / TYPICAL_BPM);
}

// A beat groups into bars and splits into parts, by twos or by threes. A riff in dotted notes may
// do one of these, but seldom both.
static double salience_in(const periodicity *r, double bpm)
{
    const double in_twos =
        autocorrelation(r, bpm, 2) + autocorrelation(r, bpm, 4) + autocorrelation(r, bpm, 8);
    const double in_threes =
        autocorrelation(r, bpm, 3) + autocorrelation(r, bpm, 6) + autocorrelation(r, bpm, 12);
    const double groups = autocorrelation(r, bpm, 1) + fmax(in_twos, 0.85 * in_threes);
    if (groups <= 0) {
        return 0;
    }
    const double splits =
        amplitude(r, bpm, 1) + fmax(amplitude(r, bpm, 2) + amplitude(r, bpm, 4) / 2,
                                    0.8 * (amplitude(r, bpm, 3) + amplitude(r, bpm, 6) / 2));
    return groups * splits;
}

static double salience(const periodicities *r, double bpm)
{
    return (salience_in(&r->all, bpm) + salience_in(&r->low, bpm)) *
           exp(-0.35 * pow(octaves_from_typical(bpm), 2));
}

static bool are_octaves_apart(double bpm, double other)
{
    return fabs(remainder(log2(bpm / other), 1)) < 0.04;
}

// The most salient tempo, leaving out the octaves of `excluded` unless that is 0.
static double most_salient_bpm(const periodicities *r, double excluded)
{
    const double step = 1.0005;
    double best_bpm = 0;
    double best = 0;
    for (int i = 0; NF_SLOWEST_BPM * pow(step, i) <= NF_FASTEST_BPM; i++) {
        const double bpm = NF_SLOWEST_BPM * pow(step, i);
        const double score =
            excluded > 0 && are_octaves_apart(bpm, excluded) ? 0 : salience(r, bpm);
        if (score > best) {
            best = score;
            best_bpm = bpm;
        }
    }
    return best_bpm;
}

// 1 when odd and even beats are alike, and 0 when every other one is missing.
static double evenness(const periodicity *r, double bpm)
{
    const double odd = autocorrelation(r, bpm, 1) + autocorrelation(r, bpm, 3);
    const double even = autocorrelation(r, bpm, 2) + autocorrelation(r, bpm, 4);
    return NF_CLAMP(odd / fmax(even, 0.05), 0, 1);
}

// How alike the song is at two lags in beats, next to how alike it is a bar or two apart.
static double likeness(const periodicity *r, double bpm, double beats, double other_beats)
{
    const double near = autocorrelation(r, bpm, beats) + autocorrelation(r, bpm, other_beats);
    const double bars = autocorrelation(r, bpm, 4) + autocorrelation(r, bpm, 8);
    return NF_CLAMP(near / fmax(bars, 0.1), -0.5, 1.2);
}

// The log odds that a chart's author would write twice this tempo.
static double odds_of_double(const periodicities *r, double bpm)
{
    // A fast song, counted at half its tempo, is busy in the eighths and quarters of each beat and
    // has drums on the halves. The weights are a logistic regression (docs/from-audio.md).
    const double busy = -2.1 + 9.6 * likeness(&r->all, bpm, 0.375, 0.625) +
                        3.6 * likeness(&r->all, bpm, 0.25, 0.75) +
                        3.3 * likeness(&r->low, bpm, 0.5, 1.5);
    // The double is too fast if every other beat has nothing on it, or only a cymbal.
    const double gaps =
        fmax(0, 0.35 - evenness(&r->all, 2 * bpm)) + fmax(0, 0.25 - evenness(&r->low, 2 * bpm));
    // Halves that are all alike, with nothing between them, are beats.
    const double sameness = fmin(fmin(evenness(&r->all, 2 * bpm), evenness(&r->low, 2 * bpm)),
                                 fmin(evenness(&r->all, bpm), evenness(&r->low, bpm)));
    const double plain_halves = fmax(0, sameness - 0.95) * (1 - evenness(&r->all, 4 * bpm));
    return busy + 9 * log2(105 / bpm) - 20 * gaps + 160 * plain_halves;
}

static double choose_octave(const periodicities *r, double bpm)
{
    while (bpm / 2 >= NF_SLOWEST_BPM) {
        bpm /= 2;
    }
    while (2 * bpm <= NF_FASTEST_BPM && odds_of_double(r, bpm) > 0) {
        bpm *= 2;
    }
    return bpm;
}

// Whether the beats split in three more than in two or four.
static bool swings(const periodicity *r, double bpm)
{
    return autocorrelation(r, bpm, 1.0 / 3) + autocorrelation(r, bpm, 2.0 / 3) >
           fmax(0, autocorrelation(r, bpm, 0.5)) + fmax(0, autocorrelation(r, bpm, 0.25));
}

// Interpolates with a parabola, since linear interpolation would put every peak on a sample.
static double power_at(const periodicity *r, double hz)
{
    const size_t nearest = (size_t)lround(hz / r->power.step);
    if (nearest < 1 || nearest + 1 >= r->power.count) {
        return 0;
    }
    const float *p = &r->power.items[nearest];
    const double x = hz / r->power.step - (double)nearest;
    return p[0] + x * (p[1] - p[-1]) / 2 + x * x * (p[1] + p[-1] - 2 * p[0]) / 2;
}

// How well all the beats line up at this tempo, whatever their phase: the power at its harmonics.
static double grid_fit(const periodicity *r, double bpm)
{
    enum { HARMONICS = 16 };
    double sum = 0;
    for (int times = 1; times <= HARMONICS; times++) {
        sum += power_at(r, times * bpm / 60);
    }
    return sum;
}

static double refine(const periodicity *r, double rough, double seconds)
{
    const double step = rough * 0.0005 / seconds; // Moves the last beat by half a millisecond.
    const int steps = (int)(rough * 0.006 / step);
    double best_bpm = rough;
    double best = 0;
    for (int i = -steps; i <= steps; i++) {
        const double fit = grid_fit(r, rough + i * step);
        if (fit > best) {
            best = fit;
            best_bpm = rough + i * step;
        }
    }
    // Most music is made at a whole tempo, so take that if it fits as well.
    const double whole = round(best_bpm);
    const bool is_whole = fabs(whole - best_bpm) < 0.03 && grid_fit(r, whole) > 0.96 * best;
    return is_whole ? whole : round(best_bpm * 1000) / 1000;
}

nf_tempo_search nf_search_tempo(const nf_onsets *onsets)
{
    const double seconds = nf_curve_seconds(&onsets->strength);
    if (seconds < 2) {
        return (nf_tempo_search){0};
    }
    nf_curve growth = nf_onsets_growth(onsets, 0, 500);
    nf_curve_standardise(&growth);
    periodicities r = {measure_periodicity(&onsets->strength, 6), measure_periodicity(&growth, 2)};
    free(growth.items);
    nf_tempo_search tempo = {0};
    const double rough = most_salient_bpm(&r, 0);
    if (rough > 0) {
        tempo.bpm = refine(&r.all, choose_octave(&r, rough), seconds);
        tempo.swings = swings(&r.all, tempo.bpm);
        const double runner_up = most_salient_bpm(&r, rough);
        if (runner_up > 0) {
            tempo.runner_up_bpm = refine(&r.all, runner_up, seconds);
            tempo.runner_up_score = salience(&r, runner_up) / salience(&r, rough);
        }
    }
    free_periodicity(&r.all);
    free_periodicity(&r.low);
    return tempo;
}
