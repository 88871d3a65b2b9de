#include "analysis/beat.h"

#include "analysis/beat_phase.h"
#include "analysis/tempo_search.h"

#define PASSAGE_SECONDS 8.0

// 0 up to `low` and 1 from `high`.
static double ramp(double value, double low, double high)
{
    return NF_CLAMP((value - low) / (high - low), 0, 1);
}

// Whether a passage repeats at any tempo at all, which a free intro or a fading chord does not.
static bool is_periodic(const nf_curve *strength, double from)
{
    const size_t first = (size_t)(from / strength->step);
    const size_t count =
        NF_MIN((size_t)(PASSAGE_SECONDS / strength->step), strength->count - first);
    const float *items = strength->items + first;
    float energy = 0;
    for (size_t i = 0; i < count; i++) {
        energy += items[i] * items[i];
    }
    for (size_t lag = (size_t)(0.2 / strength->step); (double)lag * strength->step < 2; lag++) {
        float autocorrelation = 0;
        for (size_t i = lag; i < count; i++) {
            autocorrelation += items[i] * items[i - lag];
        }
        if (autocorrelation > 0.22F * energy && energy > 0.1F * (float)count) {
            return true;
        }
    }
    return false;
}

// Whether a passage's attacks are on the grid, with each beat split into `parts`.
static bool fits_grid(const nf_curve *strength, double from, const nf_beat *beat, int parts)
{
    const double tolerance = 0.02;
    const double step = 60 / beat->bpm / parts;
    const double first = from + fmod(nf_seconds(beat->offset_us) - from, step);
    const double until = fmin(from + PASSAGE_SECONDS, nf_curve_seconds(strength));
    NF_ARRAY(double) lines = {0};
    while (first + (double)lines.count * step < until) {
        NF_PUSH(lines, first + (double)lines.count * step);
    }
    const double radius = fmin(step / 2, 0.05);
    const double shift = nf_curve_best_shift(strength, lines.items, lines.count, -radius, radius);
    const double fit = nf_curve_mean_at(strength, lines.items, lines.count, shift);
    free(lines.items);
    return fabs(shift) <= tolerance && fit * sqrt((double)lines.count) > 2.5;
}

// Of the passages that are periodic, the share that are off the grid.
static double share_off_grid(const nf_curve *strength, const nf_beat *beat)
{
    const double hop = PASSAGE_SECONDS / 2;
    int periodic = 0;
    int off_grid = 0;
    for (int i = 0; (i + 1.5) * hop < nf_curve_seconds(strength); i++) {
        if (is_periodic(strength, i * hop)) {
            periodic++;
            off_grid += !fits_grid(strength, i * hop, beat, 1) &&
                        !fits_grid(strength, i * hop, beat, 2) &&
                        !fits_grid(strength, i * hop, beat, 4);
        }
    }
    return periodic >= 3 ? (double)off_grid / periodic : 0;
}

// How clearly there are attacks on the beats, from 0 to 1. On noise, the best of all grids scores
// about 3 standard errors.
static double beat_clarity(const nf_curve *strength, const nf_beat *beat)
{
    const double period = 60 / beat->bpm;
    NF_ARRAY(double) beats = {0};
    while ((double)beats.count * period < nf_curve_seconds(strength)) {
        NF_PUSH(beats, nf_seconds(beat->offset_us) + (double)beats.count * period);
    }
    const double shift = nf_curve_best_shift(strength, beats.items, beats.count, -0.01, 0.01);
    const double fit = nf_curve_mean_at(strength, beats.items, beats.count, shift);
    free(beats.items);
    return ramp(fit * sqrt((double)beats.count), 4, 12) * ramp((double)beats.count, 4, 24);
}

nf_beat nf_beat_find(const nf_onsets *onsets)
{
    const nf_tempo_search tempo = nf_search_tempo(onsets);
    if (tempo.bpm <= 0) {
        return (nf_beat){0};
    }
    const nf_beat_phase phase = nf_beat_phase_find(onsets, 60 / tempo.bpm);
    nf_beat beat = {
        .bpm = tempo.bpm,
        .offset_us = llround(phase.offset * 1000) * NF_MS,
        .alternatives = {tempo.bpm / 2, tempo.bpm * 2, tempo.runner_up_bpm},
        .alternative_count = tempo.runner_up_score > 0.85 ? 3 : 2,
    };
    const double off_grid = share_off_grid(&onsets->strength, &beat);
    beat.tempo_varies = off_grid > 0.2;
    beat.confidence =
        beat_clarity(&onsets->strength, &beat) * (1 - off_grid) * (beat.tempo_varies ? 0.5 : 1) *
        (1 - 0.6 * ramp(tempo.runner_up_score, 0.7, 1)) * (0.4 + 0.6 * ramp(phase.margin, 0, 0.5));
    return beat;
}

nf_beat nf_beat_find_between(const nf_onsets *onsets, int64_t from_us, int64_t until_us)
{
    double start;
    const nf_onsets part =
        nf_onsets_part(onsets, nf_seconds(from_us), nf_seconds(until_us), &start);
    nf_beat beat = nf_beat_find(&part);
    if (beat.bpm > 0) {
        const double first = start + fmod(nf_seconds(beat.offset_us), 60 / beat.bpm);
        beat.offset_us = llround(first * 1000) * NF_MS;
    }
    return beat;
}

void nf_beat_warn(const nf_beat *beat, const nf_onsets *onsets, const char *path,
                  nf_problems *problems)
{
    if (onsets->is_cut_short) {
        nf_warn(problems, path, "only the first %d minutes were analysed", NF_MAX_ANALYZED_MINUTES);
    }
    if (beat->tempo_varies) {
        nf_warn(problems, path,
                "the tempo wanders or changes, so one tempo fits only part of the song");
    } else if (beat->bpm > 0 && !nf_beat_is_sure(beat)) {
        nf_warn(problems, path, "the tempo and offset are unsure; check them by ear");
    }
}
