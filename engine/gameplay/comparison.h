// Which of two plays is ahead. One that has failed is behind one that has not; otherwise accuracy
// decides, to the hundredth that is shown.
#pragma once
#include "judge/play.h"

enum { NF_TIED = -1, NF_LEAD_POINTS = 240 };

typedef struct nf_play_comparison {
    int leader;    // 0 for the first play, 1 for the second, or NF_TIED.
    double margin; // The first's accuracy less the second's.
    bool is_by_failure;
} nf_play_comparison;

nf_play_comparison nf_compare_plays(const nf_play *first, const nf_play *second);

// The margin at even steps, from the first note of two finished plays to the last judgement.
typedef struct nf_lead_history {
    int64_t first_us, last_us;
    float margins[NF_LEAD_POINTS];
} nf_lead_history;

nf_lead_history nf_lead_history_of(const nf_play *first, const nf_play *second);
