// A chart's note counts, length, tempo range and density, for song lists and headings.
#pragma once
#include "base/number.h"
#include "chart/chart.h"

enum { NF_DENSITY_BINS = 64 };

typedef struct nf_summary {
    int notes;                 // Not counting mines.
    int long_notes;            // Holds and rolls.
    int64_t first_us, last_us; // The first note's start and the latest end.
    double min_bpm, max_bpm;   // While there are notes; 0 for a chart with no tempo.
    // Notes a second in equal slices from `first_us` to `last_us`, in quarters, up to 255.
    uint8_t density[NF_DENSITY_BINS];
} nf_summary;

nf_summary nf_summarize(const nf_chart *chart);
int64_t nf_preview_start_us(const nf_chart *chart); // Its own, or else two fifths in.
double nf_summary_notes_per_second(const nf_summary *summary);

// "4K", or with scratch lanes the keys and the scratches: "7+1", "14+2".
int nf_keys_without_scratch(int keys, uint32_t scratch_lanes); // 7 for 7+1.
nf_short_text nf_lanes_label(int keys, uint32_t scratch_lanes);
