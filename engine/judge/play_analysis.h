// Analysis of a finished play: timing bias by lane and by hand, and the worst passages.
#pragma once
#include "judge/play.h"

enum { NF_WORST_PASSAGES = 3, NF_PASSAGE_SECONDS = 8 };

typedef struct nf_timing_bias {
    int hits, early, late; // Early and late count only hits below the best grade.
    double mean_ms;
} nf_timing_bias;

typedef struct nf_passage {
    int64_t from_us, until_us;
} nf_passage;

typedef struct nf_play_analysis {
    nf_timing_bias lanes[NF_MAX_KEYS];
    nf_timing_bias hands[2]; // Left and right. A middle lane is neither's.
    nf_timing_bias all;
    nf_passage worst[NF_WORST_PASSAGES]; // The worst first. None overlap.
    int worst_count;                     // 0 for a flawless play.
} nf_play_analysis;

nf_play_analysis nf_analyze_play(const nf_play *finished);
// Works `hands` out again, for lanes that are shown shifted. See nf_lane_column.
void nf_play_analysis_set_hands(nf_play_analysis *analysis, int keys, int shift);
