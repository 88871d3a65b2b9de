// The rating's numbers that tools/fit-rating fits to people's levels. Efforts are in slow taps.
#pragma once

typedef enum nf_rating_weight {
    NF_WEIGHT_CHORD,           // What each further note of a hand's chord costs, against its first.
    NF_WEIGHT_FINGER,          // The most effort for using a finger again soon,
    NF_WEIGHT_FINGER_SECONDS,  // and the rest that halves it.
    NF_WEIGHT_JACK,            // The most effort for using it in the very next row.
    NF_WEIGHT_HOLD,            // The effort of a long note,
    NF_WEIGHT_PINNED,          // and of a press by a hand that is holding one.
    NF_WEIGHT_OFFBEAT,         // The effort of a change of rhythm.
    NF_WEIGHT_HARDEST_SECONDS, // How much of the chart makes its peak.
    NF_RATING_WEIGHTS
} nf_rating_weight;

extern const double nf_rating_weights[NF_RATING_WEIGHTS];
