// Finds the tempos and stops of a song that does not keep to one grid.
#pragma once
#include "analysis/onsets.h"
#include "chart/tempo.h"

typedef struct nf_tempo_map {
    nf_timing timing;                     // The caller frees it.
    double offset;                        // The second of beat 0, which may be any beat.
    double clarity;                       // The share of the beats that are clear enough to follow.
    double runner_up_score, phase_margin; // As in nf_tempo_search and nf_beat_phase.
} nf_tempo_map;

// The single grid that best fits a song, in seconds.
typedef struct nf_grid {
    double offset, period;
    bool swings;
} nf_grid;

// Returns false, with nothing to free, unless some passage is clearly off `grid`.
bool nf_tempo_map_find(const nf_onsets *onsets, const nf_grid *grid, nf_tempo_map *out);
