#include "analysis/tempo_map.h"

#include "analysis/beat_phase.h"
#include "analysis/knot_timing.h"
#include "analysis/pauses.h"
#include "analysis/straighten.h"
#include "analysis/tempo_search.h"

#define ON_GRID 0.025 // Seconds by which a steady song may be played early or late.
#define MIN_LEAD 20.0 // About twice the most that a steady song has been seen to reach.

static bool is_near_line(double seconds, const nf_grid *grid, int parts, double tolerance)
{
    return fabs(remainder(seconds - grid->offset, grid->period / parts)) < tolerance;
}

// By how much a tracked beat fits the music better than the grid does there.
static double gain_over_grid(const nf_tracked_beat *beat, const nf_pulse *pulse,
                             const nf_grid *grid, double song_clarity)
{
    if (is_near_line(beat->seconds, grid, 2, ON_GRID)) {
        return 0;
    }
    const double line = beat->seconds - remainder(beat->seconds - grid->offset, grid->period);
    const double on_grid = nf_beat_fit(pulse, line, grid->period) * beat->period / grid->period;
    // Syncopation and triplets draw the tracker to the grid's finer lines. That is taken for a
    // change only if it fits far better, and goes on for several bars.
    if (is_near_line(beat->seconds, grid, 4, 0.012) ||
        is_near_line(beat->seconds, grid, 3, 0.012)) {
        return fmin(beat->clarity * (0.8 * beat->fit - on_grid), 1.5);
    }
    // Where the beat is faint throughout, as without drums, soft attacks come and go this far.
    const bool is_loose =
        is_near_line(beat->seconds, grid, 2, 0.06) && fabs(beat->period / grid->period - 1) < 0.025;
    return beat->clarity * (beat->fit - on_grid) * (is_loose ? fmin(1, 2 * song_clarity) : 1);
}

static double mean_clarity(const nf_tracked_beats *beats)
{
    double mean = 0;
    NF_EACH (const nf_tracked_beat, beat, *beats) {
        mean += beat->clarity / (double)beats->count;
    }
    return mean;
}

// The most that any passage gains, with each beat paying for what the tracker finds by chance.
static double lead_over_grid(const nf_tracked_beats *beats, const nf_pulse *pulse,
                             const nf_grid *grid)
{
    const double chance = 0.4;
    const double song_clarity = mean_clarity(beats);
    double lead = 0;
    double most = 0;
    NF_EACH (const nf_tracked_beat, beat, *beats) {
        lead = fmax(0, lead + gain_over_grid(beat, pulse, grid, song_clarity) - chance);
        most = fmax(most, lead);
    }
    return most;
}

static int by_period(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_tracked_beat *)a)->period, ((const nf_tracked_beat *)b)->period);
}

static double median_period(nf_tracked_beats beats)
{
    NF_CLONE_ITEMS(beats);
    NF_SORT(beats, by_period);
    const double median = beats.items[beats.count / 2].period;
    free(beats.items);
    return median;
}

// A changing tempo blurs the first search, so it is repeated on the straightened song.
static nf_tempo_search search_again(const nf_onsets *onsets, const nf_tracked_beats *beats)
{
    nf_onsets straight = nf_straighten(onsets, beats, median_period(*beats));
    const nf_tempo_search tempo = nf_search_tempo(&straight);
    nf_onsets_free(&straight);
    return tempo;
}

// The tracker may have followed the off-beat. Returns the margin of the choice.
static double move_onto_beat(const nf_onsets *onsets, nf_tracked_beats *beats)
{
    const double period = median_period(*beats);
    nf_onsets straight = nf_straighten(onsets, beats, period);
    const nf_beat_phase phase = nf_beat_phase_find(&straight, period);
    nf_onsets_free(&straight);
    const double fraction = fmod(round(phase.offset / period * 12), 12) / 12;
    NF_EACH (nf_tracked_beat, beat, *beats) {
        beat->seconds += fraction * beat->period;
    }
    return phase.margin;
}

// Whether one grid at this tempo would be near enough to every knot.
static bool keeps_to_tempo(const nf_knots *knots, double period)
{
    double earliest = INFINITY;
    double latest = -INFINITY;
    NF_EACH (const nf_knot, knot, *knots) {
        earliest = fmin(earliest, knot->seconds - knot->beat * period);
        latest = fmax(latest, knot->seconds - knot->beat * period);
    }
    return latest - earliest < 2 * ON_GRID;
}

static void map_tempos(const nf_onsets *onsets, const nf_pulse *pulse, const nf_grid *grid,
                       nf_tempo_search tempo, nf_tempo_map *map)
{
    const nf_curve *strength = &pulse->strength;
    nf_tracked_beats beats = nf_track_beats(pulse, 60 / tempo.bpm);
    nf_mend_pauses(&beats, onsets, strength);
    map->runner_up_score = tempo.runner_up_score;
    map->phase_margin = move_onto_beat(onsets, &beats);
    nf_knots knots = nf_knots_fit(&beats, strength);
    const double octaves = round(log2(60 / tempo.bpm / grid->period));
    if (knots.count > 0 && !keeps_to_tempo(&knots, grid->period * exp2(octaves))) {
        map->timing = nf_knots_timing(&knots, strength);
        map->offset = knots.items[0].seconds;
        map->clarity = mean_clarity(&beats);
    }
    free(knots.items);
    free(beats.items);
}

bool nf_tempo_map_find(const nf_onsets *onsets, const nf_grid *grid, nf_tempo_map *out)
{
    *out = (nf_tempo_map){0};
    nf_pulse pulse = nf_pulse_measure(onsets, grid->swings);
    nf_tracked_beats beats = nf_track_beats(&pulse, grid->period);
    if (lead_over_grid(&beats, &pulse, grid) > MIN_LEAD) {
        const nf_tempo_search tempo = search_again(onsets, &beats);
        if (tempo.bpm > 0) {
            map_tempos(onsets, &pulse, grid, tempo, out);
        }
    }
    free(beats.items);
    nf_pulse_free(&pulse);
    if (out->timing.bpms.count + out->timing.stops.count < 2) {
        nf_timing_free(&out->timing);
    }
    return out->timing.bpms.count > 0;
}
