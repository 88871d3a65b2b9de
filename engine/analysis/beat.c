#include "analysis/beat.h"

#include "analysis/beat_phase.h"
#include "analysis/downbeat.h"
#include "analysis/tempo_map.h"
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

// The times of a song's beats, and the number of the first.
typedef struct beat_times {
    NF_ARRAY(double) seconds;
    double first;
} beat_times;

static beat_times list_beats(const nf_onsets *onsets, const nf_timing *timing, int64_t offset_us)
{
    // A beat on the very first sample may be measured slightly before it.
    const double start = -0.005;
    const double offset = nf_seconds(offset_us);
    nf_tempo tempo = nf_tempo_build(timing);
    beat_times beats = {.first = ceil(nf_tempo_beat(&tempo, start - offset))};
    const double last = nf_tempo_beat(&tempo, nf_seconds(onsets->length_us) - offset);
    for (int i = 0; i == 0 || beats.first + i <= last; i++) {
        NF_PUSH(beats.seconds, offset + nf_tempo_seconds(&tempo, beats.first + i));
    }
    free(tempo.items);
    return beats;
}

// How clearly there are attacks on the beats, from 0 to 1. On noise, the best of all grids scores
// about 3 standard errors.
static double beat_clarity(const nf_onsets *onsets, const nf_beat *beat)
{
    const beat_times beats = list_beats(onsets, &beat->timing, beat->offset_us);
    const double *times = beats.seconds.items;
    const size_t count = beats.seconds.count;
    const double shift = nf_curve_best_shift(&onsets->strength, times, count, -0.01, 0.01);
    const double fit = nf_curve_mean_at(&onsets->strength, times, count, shift);
    free(beats.seconds.items);
    return ramp(fit * sqrt((double)count), 4, 12) * ramp((double)count, 4, 24);
}

// How clearly the tempo and the phase beat their rivals, from 0 to 1.
static double lead_over_rivals(double runner_up_score, double phase_margin)
{
    return (1 - 0.6 * ramp(runner_up_score, 0.7, 1)) * (0.4 + 0.6 * ramp(phase_margin, 0, 0.5));
}

static int64_t whole_ms(double seconds)
{
    return llround(seconds * 1000) * NF_MS;
}

static void set_main_bpm(nf_beat *beat, double bpm)
{
    beat->bpm = bpm;
    beat->alternatives[0] = bpm / 2;
    beat->alternatives[1] = bpm * 2;
    beat->alternative_count = 2;
}

static nf_beat find_steady(const nf_onsets *onsets, nf_tempo_search tempo)
{
    if (tempo.bpm <= 0) {
        return (nf_beat){0};
    }
    const nf_beat_phase phase = nf_beat_phase_find(onsets, 60 / tempo.bpm);
    nf_beat beat = {.offset_us = whole_ms(phase.offset)};
    set_main_bpm(&beat, tempo.bpm);
    NF_PUSH(beat.timing.bpms, (nf_beat_value){0, tempo.bpm});
    if (tempo.runner_up_score > 0.85) {
        beat.alternatives[beat.alternative_count++] = tempo.runner_up_bpm;
    }
    const double off_grid = share_off_grid(&onsets->strength, &beat);
    beat.tempo_varies = off_grid > 0.2;
    beat.confidence = beat_clarity(onsets, &beat) * (1 - off_grid) * (beat.tempo_varies ? 0.5 : 1) *
                      lead_over_rivals(tempo.runner_up_score, phase.margin);
    return beat;
}

// The tempo at which, give or take 1%, the most beats pass.
static double main_bpm(const nf_beat_values *bpms, double last_beat)
{
    double main = 0;
    double most = -INFINITY;
    NF_EACH (const nf_beat_value, candidate, *bpms) {
        double beats = 0;
        NF_EACH (const nf_beat_value, other, *bpms) {
            const double end = other < &NF_LAST(*bpms) ? other[1].beat : last_beat;
            beats += (end - other->beat) * ramp(fabs(other->value / candidate->value - 1), 0.02, 0);
        }
        if (beats > most) {
            most = beats;
            main = candidate->value;
        }
    }
    return main;
}

// Takes over the map's timing.
static void use_map(const nf_onsets *onsets, const nf_tempo_map *map, nf_beat *beat)
{
    nf_timing_free(&beat->timing);
    beat->timing = map->timing;
    beat->tempo_varies = true;
    const beat_times beats = list_beats(onsets, &beat->timing, nf_us(map->offset));
    beat->offset_us = whole_ms(
        map->offset + nf_onsets_sharpen(onsets, beats.seconds.items, beats.seconds.count, 0));
    set_main_bpm(beat, main_bpm(&beat->timing.bpms, beats.first + (double)beats.seconds.count));
    beat->confidence = beat_clarity(onsets, beat) * ramp(map->clarity, 0.1, 0.55) *
                       lead_over_rivals(map->runner_up_score, map->phase_margin);
    free(beats.seconds.items);
}

// Counts the beats from `zero`, and drops the entries before it.
static void count_from(nf_beat_values *list, double zero)
{
    size_t kept = 0;
    NF_EACH (const nf_beat_value, entry, *list) {
        if (entry->beat >= zero) {
            list->items[kept++] = (nf_beat_value){entry->beat - zero, entry->value};
        }
    }
    list->count = kept;
}

static void start_on_a_bar(const nf_onsets *onsets, nf_beat *beat)
{
    const beat_times beats = list_beats(onsets, &beat->timing, beat->offset_us);
    const int downbeat = nf_first_downbeat(onsets, beats.seconds.items, beats.seconds.count);
    const double zero = beats.first + downbeat;
    beat->offset_us = whole_ms(fmax(0, beats.seconds.items[downbeat]));
    // The tempo that is in force at the new beat 0 starts there.
    nf_beat_values *bpms = &beat->timing.bpms;
    NF_EACH (nf_beat_value, tempo, *bpms) {
        if (tempo == &NF_LAST(*bpms) || tempo[1].beat > zero) {
            tempo->beat = zero;
            break;
        }
    }
    count_from(bpms, zero);
    count_from(&beat->timing.stops, zero);
    free(beats.seconds.items);
}

nf_beat nf_beat_find(const nf_onsets *onsets)
{
    const nf_tempo_search tempo = nf_search_tempo(onsets);
    nf_beat beat = find_steady(onsets, tempo);
    if (beat.bpm <= 0) {
        return beat;
    }
    nf_tempo_map map;
    const nf_grid grid = {nf_seconds(beat.offset_us), 60 / beat.bpm, tempo.swings};
    if (nf_tempo_map_find(onsets, &grid, &map)) {
        use_map(onsets, &map, &beat);
    }
    start_on_a_bar(onsets, &beat);
    return beat;
}

void nf_beat_free(nf_beat *beat)
{
    nf_timing_free(&beat->timing);
}

nf_beat nf_beat_find_between(const nf_onsets *onsets, int64_t from_us, int64_t until_us)
{
    double start;
    const nf_onsets part =
        nf_onsets_part(onsets, nf_seconds(from_us), nf_seconds(until_us), &start);
    nf_beat beat = find_steady(&part, nf_search_tempo(&part));
    if (beat.bpm > 0) {
        beat.offset_us = whole_ms(start + fmod(nf_seconds(beat.offset_us), 60 / beat.bpm));
    }
    nf_beat_free(&beat);
    return beat;
}

void nf_beat_warn(const nf_beat *beat, const nf_onsets *onsets, const char *path,
                  nf_problems *problems)
{
    if (onsets->is_cut_short) {
        nf_warn(problems, path, "only the first %d minutes were analysed", NF_MAX_ANALYZED_MINUTES);
    }
    if (beat->tempo_varies && !nf_beat_changes(beat)) {
        nf_warn(problems, path,
                "the tempo wanders or changes, so one tempo fits only part of the song");
    } else if (beat->bpm > 0 && !nf_beat_is_sure(beat)) {
        nf_warn(problems, path, "the tempo and offset are unsure; check them by ear");
    }
}
