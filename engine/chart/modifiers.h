// Ways of changing a chart for one play.
#pragma once
#include "chart/chart.h"

// Bits of a set. Only the first four change the notes, but a score records them all.
enum {
    NF_MIRROR = 1,
    NF_SHUFFLE = 2,
    NF_NO_HOLDS = 4,
    NF_NO_MINES = 8,
    NF_FAR_COVER = 16,
    NF_NEAR_COVER = 32,
    NF_HIT_SOUNDS = 64,
    NF_ASSIST_TICK = 128,
    NF_LIFE_GAUGE = 256
};

extern const char *const nf_modifier_names[]; // A word list, in the order of the bits.

// Fills in the lane that each of the chart's is moved to. Scratch lanes stay where they are.
void nf_lane_permutation(const nf_chart *chart, unsigned modifiers, uint64_t seed,
                         uint8_t *moved_to);
// The chart keeps the identity that it had.
void nf_chart_modify(nf_chart *chart, unsigned modifiers, uint64_t seed);
