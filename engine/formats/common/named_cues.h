// Cues as osu! and Malody give them, each with a file name. A chart lists each file only once.
#pragma once
#include "chart/chart.h"

typedef struct nf_named_cue {
    const char *file; // Borrowed.
    nf_cue cue;
} nf_named_cue;

typedef NF_ARRAY(nf_named_cue) nf_named_cues;

void nf_named_cues_add(nf_named_cues *cues, const char *file, nf_moment at, double percent,
                       int lane);
// Sorts them, and adds them to the chart's sounds and cues.
void nf_named_cues_to_chart(nf_named_cues *cues, nf_chart *chart);
