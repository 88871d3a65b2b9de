// What each row of a chart costs the hands, in slow taps.
#pragma once
#include "rating/rows.h"

// The middle lane of an odd number is a hand of its own, so that mirroring changes nothing.
enum { NF_HANDS = 3 };

typedef struct nf_hands {
    const nf_chart *chart;
    const double *weights;
    double seconds_per_us; // Real seconds, at the rate played.
    uint32_t lanes[NF_HANDS];
    uint32_t last_row;                                 // Its lanes.
    int64_t hand_us[NF_HANDS], finger_us[NF_MAX_KEYS]; // When each last pressed.
} nf_hands;

// Borrows `chart` and `weights`, which are as in rating/weights.h.
nf_hands nf_hands_rested(const nf_chart *chart, double rate, const double *weights);
// Plays the chart's next row, whose pattern has been found, and returns its effort.
double nf_hands_play(nf_hands *hands, const nf_note_row *row);
