// Turns rows into a rating. Each row costs the hands some effort, and the effort a second is the
// *strain* of a section of about a second. The rating is a mean of the sections, hardest first.
#pragma once
#include "rating/difficulty.h"
#include "rating/rows.h"

// The numbers that are fitted to people's levels. Efforts are in single taps.
typedef enum nf_rating_weight {
    NF_WEIGHT_CHORD,
    NF_WEIGHT_JACK,
    NF_WEIGHT_JACK_SECONDS,
    NF_WEIGHT_TRILL,
    NF_WEIGHT_HOLD,
    NF_WEIGHT_PINNED,
    NF_WEIGHT_OFFBEAT,
    NF_WEIGHT_IDLE_HAND,
    NF_WEIGHT_HARDEST_SECONDS,
    NF_RATING_WEIGHTS
} nf_rating_weight;

extern const double nf_rating_weights[NF_RATING_WEIGHTS];

// `rows` are the chart's, with their patterns found.
nf_rating nf_rate_rows(const nf_chart *chart, const nf_note_rows *rows, double rate,
                       const double weights[NF_RATING_WEIGHTS]);
