// Graphs of a play's hit errors: a histogram, by lane, and over time.
#pragma once
#include "judge/play_analysis.h"
#include "store/settings/settings.h"
#include "ui/ui.h"

enum { NF_HISTOGRAM_BINS = 55, NF_TIMELINE_COLUMNS = 300, NF_TIMELINE_ROWS = 109 };

// Counted once, on grids, so that drawing costs the same for a chart of any length.
typedef struct nf_graphs {
    const nf_play *play;
    nf_play_analysis analysis;
    int lane_shift;  // See nf_lane_column.
    double reach_ms; // The errors at the graphs' edges.
    int64_t first_us, last_us;
    int bins[NF_HISTOGRAM_BINS], tallest_bin;
    bool hits[NF_TIMELINE_COLUMNS][NF_TIMELINE_ROWS];
    bool misses[NF_TIMELINE_COLUMNS];
} nf_graphs;

void nf_graphs_prepare(nf_graphs *graphs, const nf_play *finished, const nf_settings *settings);

// `shown` goes from 0 to 1 as they appear.
void nf_draw_histogram(const nf_graphs *graphs, nf_ui *ui, nf_rect card, float shown,
                       double suggested_ms);
void nf_draw_lanes(const nf_graphs *graphs, nf_ui *ui, nf_rect card);
void nf_draw_timeline(const nf_graphs *graphs, nf_ui *ui, nf_rect card, float shown);
// The passage to practise for a click on the timeline.
nf_passage nf_timeline_passage(const nf_graphs *graphs, float along);
