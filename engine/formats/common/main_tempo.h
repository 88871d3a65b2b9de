// Finds a chart's main tempo: the one that lasts longest, which in other games scrolls at the
// player's chosen speed. They differ in which tempos they count, so each reader makes its own list.
#pragma once
#include "chart/chart.h"

// A time for which one tempo is in force.
typedef struct nf_tempo_span {
    double bpm;
    double length; // In any one unit of time.
} nf_tempo_span;

typedef NF_ARRAY(nf_tempo_span) nf_tempo_spans;

nf_comparison nf_tempo_spans_by_bpm;

// Tempos that `order` finds equal count as one, and it also breaks ties. Frees the list.
double nf_main_tempo(nf_tempo_spans spans, nf_comparison *order, double if_empty);

// For a chart with sorted tempos and notes on beats: up to its last note, and leaving out gimmicks.
double nf_main_tempo_of_beats(const nf_chart *chart);
