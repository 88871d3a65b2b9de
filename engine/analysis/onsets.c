#include "analysis/onsets.h"

#include "audio/resampler.h"

#include <kiss_fftr.h>

// In samples at RATE.
enum {
    RATE = 24000,
    LONG_WINDOW = 1024,
    LONG_HOP = 200,
    SHORT_WINDOW = 128,
    SHORT_HOP = 40,
    SHORT_BINS = SHORT_WINDOW / 2,
    // A window picks up an attack before its middle reaches it, so it is placed that much earlier.
    LONG_LEAD = 50,
    SHORT_LEAD = -10,
};

#define SILENCE 1e-3 // A mean band of about -90 dB.

typedef struct transform {
    kiss_fftr_cfg plan;
    int size;
    float window[LONG_WINDOW];
} transform;

typedef struct analyzer {
    transform long_window, short_window;
    int first_bins[NF_BANDS + 1];
    float samples[LONG_WINDOW + LONG_HOP]; // The latest, oldest first.
    float recent_peaks[SHORT_BINS];        // How high each short bin has recently been.
} analyzer;

// Bands are one bin wide up to where a semitone is wider, and end at about 10 kHz.
static int first_bin(int band)
{
    enum { SEMITONE_BIN = 17 };
    const int above = band + 1 - SEMITONE_BIN;
    return above < 0 ? band + 1 : (int)lround(SEMITONE_BIN * exp2(above / 12.0));
}

static int band_at(double hz)
{
    int band = 0;
    while (band < NF_BANDS && first_bin(band) < hz * LONG_WINDOW / RATE) {
        band++;
    }
    return band;
}

static void plan_transform(transform *t, int size)
{
    t->size = size;
    t->plan = kiss_fftr_alloc(size, 0, NULL, NULL);
    if (!t->plan) {
        nf_out_of_memory();
    }
    for (int i = 0; i < size; i++) {
        t->window[i] = (float)(0.5 - 0.5 * cos(2 * M_PI * i / size));
    }
}

static void measure_power(const transform *t, const float *middle, float *power)
{
    float windowed[LONG_WINDOW];
    kiss_fft_cpx bins[LONG_WINDOW / 2 + 1];
    for (int i = 0; i < t->size; i++) {
        windowed[i] = middle[i - t->size / 2] * t->window[i];
    }
    kiss_fftr(t->plan, windowed, bins);
    for (int i = 0; i <= t->size / 2; i++) {
        power[i] = bins[i].r * bins[i].r + bins[i].i * bins[i].i;
    }
}

static nf_spectrum measure_spectrum(const analyzer *a, const float *now)
{
    float power[LONG_WINDOW / 2 + 1];
    measure_power(&a->long_window, now - LONG_LEAD, power);
    nf_spectrum spectrum;
    for (int band = 0; band < NF_BANDS; band++) {
        float sum = 0;
        for (int bin = a->first_bins[band]; bin < a->first_bins[band + 1]; bin++) {
            sum += power[bin];
        }
        spectrum.bands[band] = sqrtf(sum);
    }
    return spectrum;
}

// The rise in a root of each bin's level above its recent peaks, so that the flicker of a sound
// that goes on counts for little. The bottom bin is left out, since a window this short
// takes each cycle of a bass note for an attack.
static float measure_edge(analyzer *a, const float *now)
{
    float power[SHORT_BINS + 1];
    measure_power(&a->short_window, now - SHORT_LEAD, power);
    float rise = 0;
    for (int bin = 1; bin < SHORT_BINS; bin++) {
        const float level = sqrtf(sqrtf(power[bin]));
        const float change = level - a->recent_peaks[bin];
        rise += (change + fabsf(change)) / 2;
        a->recent_peaks[bin] += change * (change > 0 ? 0.7F : 0.05F);
    }
    return rise;
}

// Reads one hop. Returns false once the file has run out.
static bool read_hop(analyzer *a, nf_resampler *sound)
{
    nf_frame frames[LONG_HOP];
    const bool more = nf_resampler_read(sound, frames, LONG_HOP);
    memmove(a->samples, a->samples + LONG_HOP, LONG_WINDOW * sizeof *a->samples);
    for (int i = 0; i < LONG_HOP; i++) {
        a->samples[LONG_WINDOW + i] = (frames[i].left + frames[i].right) / 2;
    }
    return more;
}

static void analyze(analyzer *a, nf_resampler *sound, nf_progress *progress, nf_onsets *out)
{
    enum { HOPS_AHEAD = 3, MAX_HOPS = NF_MAX_ANALYZED_MINUTES * 60 * RATE / LONG_HOP };
    const float *now = a->samples + NF_COUNT(a->samples) - HOPS_AHEAD * LONG_HOP;
    bool more = true;
    for (int hop = 1; more && out->spectra.count < MAX_HOPS && !progress->cancelled; hop++) {
        more = read_hop(a, sound);
        if (hop >= HOPS_AHEAD) {
            NF_PUSH(out->spectra, measure_spectrum(a, now));
            for (int at = 0; at < LONG_HOP; at += SHORT_HOP) {
                NF_PUSH(out->edge, measure_edge(a, now + at));
            }
        }
        // The file's length may be unknown, so progress approaches 100% without reaching it.
        progress->done = (size_t)hop;
        progress->total = (size_t)hop + 60 * RATE / LONG_HOP;
    }
    out->is_cut_short = more;
    out->length_us = nf_us((double)out->spectra.count * LONG_HOP / RATE);
}

float nf_spectrum_level(const nf_spectrum *spectrum)
{
    float sum = 0;
    for (int band = 0; band < NF_BANDS; band++) {
        sum += spectrum->bands[band];
    }
    return sum / NF_BANDS;
}

static void normalize_level(nf_onsets *onsets)
{
    double sum = 0;
    NF_EACH (nf_spectrum, spectrum, onsets->spectra) {
        sum += nf_spectrum_level(spectrum);
    }
    const double mean = sum / (double)(onsets->spectra.count + 1);
    const float gain = mean > SILENCE ? (float)(1 / mean) : 0;
    NF_EACH (nf_spectrum, spectrum, onsets->spectra) {
        for (int band = 0; band < NF_BANDS; band++) {
            spectrum->bands[band] *= gain;
        }
    }
}

// The rise in each band's loudness over two hops, which is about as long as an attack takes to
// enter the window.
static nf_curve measure_strength(const nf_onsets *onsets)
{
    nf_curve strength = nf_curve_make(onsets->spectra.count, (double)LONG_HOP / RATE);
    nf_spectrum earlier[2] = {0};
    for (size_t i = 0; i < strength.count; i++) {
        float *before = earlier[i % 2].bands;
        for (int band = 0; band < NF_BANDS; band++) {
            const float loudness = logf(1 + 3 * onsets->spectra.items[i].bands[band]);
            const float change = loudness - before[band];
            strength.items[i] += (change + fabsf(change)) / 2;
            before[band] = loudness;
        }
    }
    return strength;
}

bool nf_onsets_read(const char *path, nf_progress *progress, nf_onsets *out, nf_problems *problems)
{
    *out = (nf_onsets){.edge.step = (double)SHORT_HOP / RATE};
    nf_decoder *decoder = nf_decoder_open(path, NF_MP3_GAPLESS, NULL, problems);
    if (!decoder) {
        return false;
    }
    nf_progress unused_progress = {0};
    progress = progress ? progress : &unused_progress;
    // Played this fast, a second of the song takes RATE frames.
    nf_resampler *sound = nf_resampler_create(decoder, 0, (double)NF_MIX_RATE / RATE);
    analyzer a = {0};
    plan_transform(&a.long_window, LONG_WINDOW);
    plan_transform(&a.short_window, SHORT_WINDOW);
    for (int band = 0; band <= NF_BANDS; band++) {
        a.first_bins[band] = first_bin(band);
    }
    analyze(&a, sound, progress, out);
    kiss_fftr_free(a.long_window.plan);
    kiss_fftr_free(a.short_window.plan);
    nf_resampler_destroy(sound);
    nf_decoder_close(decoder);
    if (progress->cancelled) {
        nf_onsets_free(out);
        return false;
    }
    normalize_level(out);
    out->strength = measure_strength(out);
    nf_curve_standardise(&out->strength);
    nf_curve_standardise(&out->edge);
    return true;
}

void nf_onsets_free(nf_onsets *onsets)
{
    free(onsets->spectra.items);
    free(onsets->strength.items);
    free(onsets->edge.items);
    *onsets = (nf_onsets){0};
}

nf_onsets nf_onsets_part(const nf_onsets *onsets, double from, double until, double *start)
{
    enum { EDGES_PER_HOP = LONG_HOP / SHORT_HOP };
    const double step = onsets->strength.step;
    const double hops = (double)onsets->spectra.count;
    const size_t first = (size_t)NF_CLAMP(floor(from / step), 0, hops);
    const size_t count = (size_t)NF_CLAMP(ceil(until / step), (double)first, hops) - first;
    *start = (double)first * step;
    if (count == 0) {
        return (nf_onsets){.strength.step = step, .edge.step = onsets->edge.step};
    }
    return (nf_onsets){
        .spectra = {onsets->spectra.items + first, count, 0},
        .strength = {onsets->strength.items + first, count, 0, step},
        .edge = {onsets->edge.items + first * EDGES_PER_HOP, count * EDGES_PER_HOP, 0,
                 onsets->edge.step},
        .length_us = nf_us((double)count * step),
    };
}

double nf_onsets_first_sound(const nf_onsets *onsets)
{
    for (size_t i = 0; i < onsets->spectra.count; i++) {
        if (nf_spectrum_level(&onsets->spectra.items[i]) > 0.1) {
            return (double)i * onsets->strength.step;
        }
    }
    return 0;
}

nf_curve nf_onsets_growth(const nf_onsets *onsets, double low_hz, double high_hz)
{
    const int first = band_at(low_hz);
    const int end = band_at(high_hz);
    nf_curve growth = nf_curve_make(onsets->spectra.count, onsets->strength.step);
    for (size_t i = 2; i < growth.count; i++) {
        const nf_spectrum *now = &onsets->spectra.items[i];
        for (int band = first; band < end; band++) {
            const float change = now->bands[band] - now[-2].bands[band];
            growth.items[i] += (change + fabsf(change)) / 2;
        }
    }
    return growth;
}

nf_spectrum nf_onsets_spectrum(const nf_onsets *onsets, double from, double until)
{
    const int64_t first = llround(from / onsets->strength.step);
    const int64_t end = llround(until / onsets->strength.step);
    nf_spectrum mean = {0};
    for (int64_t i = NF_MAX(first, 0); i < end && i < (int64_t)onsets->spectra.count; i++) {
        for (int band = 0; band < NF_BANDS; band++) {
            mean.bands[band] += onsets->spectra.items[i].bands[band] / (float)(end - first);
        }
    }
    return mean;
}

double nf_onsets_sharpen(const nf_onsets *onsets, const double *seconds, size_t count, double shift)
{
    enum { RADIUS = 50 };
    const double step = 0.0005;
    double fits[2 * RADIUS + 1];
    double best = 0;
    for (int i = -RADIUS; i <= RADIUS; i++) {
        fits[i + RADIUS] = nf_curve_mean_at(&onsets->edge, seconds, count, shift + i * step);
        best = fmax(best, fits[i + RADIUS]);
    }
    // Music without drums or plucks has no edges, and the best of them is then chance.
    if (best * sqrt((double)count) < 4) {
        return shift;
    }
    // The middle of the peak, since loose playing makes its top broad and ragged.
    double moment = 0;
    double mass = 0;
    for (int i = -RADIUS; i <= RADIUS; i++) {
        const double weight = fmax(0, fits[i + RADIUS] - best / 2);
        moment += weight * i * step;
        mass += weight;
    }
    return shift + moment / mass;
}
