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
static bool has_pulse(const nf_curve *strength, double from)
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
        float likeness = 0;
        for (size_t i = lag; i < count; i++) {
            likeness += items[i] * items[i - lag];
        }
        if (likeness > 0.22F * energy && energy > 0.1F * (float)count) {
            return true;
        }
    }
    return false;
}

// Whether a passage's attacks are on the grid, with each beat split into `parts`.
static bool keeps_to_grid(const nf_curve *strength, double from, const nf_beat *beat, int parts)
{
    const double slack = 0.02;
    const double step = 60 / beat->bpm / parts;
    const double first = from + fmod(nf_seconds(beat->offset_us) - from, step);
    const double until = fmin(from + PASSAGE_SECONDS, nf_curve_seconds(strength));
    NF_ARRAY(double) lines = {0};
    while (first + (double)lines.count * step < until) {
        NF_PUSH(lines, first + (double)lines.count * step);
    }
    const double reach = fmin(step / 2, 0.05);
    const double shift = nf_curve_best_shift(strength, lines.items, lines.count, -reach, reach);
    const double fit = nf_curve_mean_at(strength, lines.items, lines.count, shift);
    free(lines.items);
    return fabs(shift) <= slack && fit * sqrt((double)lines.count) > 2.5;
}

// Of the passages that have a pulse, the share that are off the grid.
static double share_astray(const nf_curve *strength, const nf_beat *beat)
{
    const double hop = PASSAGE_SECONDS / 2;
    int pulsing = 0;
    int astray = 0;
    for (int i = 0; (i + 1.5) * hop < nf_curve_seconds(strength); i++) {
        if (has_pulse(strength, i * hop)) {
            pulsing++;
            astray += !keeps_to_grid(strength, i * hop, beat, 1) &&
                      !keeps_to_grid(strength, i * hop, beat, 2) &&
                      !keeps_to_grid(strength, i * hop, beat, 4);
        }
    }
    return pulsing >= 3 ? (double)astray / pulsing : 0;
}

// How plainly there are attacks on the beats. The best of all grids through noise has about 3
// standard errors' worth.
static double presence(const nf_curve *strength, const nf_beat *beat)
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
    const nf_tempo_search pulse = nf_search_tempo(onsets);
    if (pulse.bpm <= 0) {
        return (nf_beat){0};
    }
    const nf_beat_phase phase = nf_beat_phase_find(onsets, 60 / pulse.bpm);
    nf_beat beat = {
        .bpm = pulse.bpm,
        .offset_us = llround(phase.offset * 1000) * NF_MS,
        .alternatives = {pulse.bpm / 2, pulse.bpm * 2, pulse.rival_bpm},
        .alternative_count = pulse.rivalry > 0.85 ? 3 : 2,
    };
    const double astray = share_astray(&onsets->strength, &beat);
    beat.wanders = astray > 0.2;
    beat.confidence = presence(&onsets->strength, &beat) * (1 - astray) * (beat.wanders ? 0.5 : 1) *
                      (1 - 0.6 * ramp(pulse.rivalry, 0.7, 1)) *
                      (0.4 + 0.6 * ramp(phase.lead, 0, 0.5));
    return beat;
}

void nf_beat_warn(const nf_beat *beat, const nf_onsets *onsets, const char *path,
                  nf_problems *problems)
{
    if (onsets->is_cut_short) {
        nf_warn(problems, path, "only the first %d minutes were analysed", NF_MAX_HEARD_MINUTES);
    }
    if (beat->wanders) {
        nf_warn(problems, path,
                "the tempo wanders or changes, so one tempo fits only part of the song");
    } else if (beat->bpm > 0 && !nf_beat_is_sure(beat)) {
        nf_warn(problems, path, "the tempo and offset are unsure; check them by ear");
    }
}
