// Finds the one tempo that best fits a whole song. Tracking beats one by one is only as exact as
// the drummer, while one grid through hundreds of beats averages out the timing errors.
#pragma once
#include "analysis/onsets.h"

#define NF_SLOWEST_BPM 58.0
#define NF_FASTEST_BPM 265.0

typedef struct nf_tempo_search {
    double bpm;             // 0 when nothing repeats.
    bool swings;            // Its beats split in three.
    double runner_up_bpm;   // The best that is neither `bpm` nor a doubling or halving of it.
    double runner_up_score; // Its score relative to `bpm`, from 0 to 1.
} nf_tempo_search;

nf_tempo_search nf_search_tempo(const nf_onsets *onsets);
