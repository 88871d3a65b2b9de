// Finds a tempo from a key that is tapped on the beat. A beat may be skipped.
#pragma once
#include "edit/edit_timing.h"

enum { NF_MAX_TAPS = 256, NF_ENOUGH_TAPS = 4 };

// Zeroed is empty.
typedef struct nf_taps {
    int64_t times_us[NF_MAX_TAPS];
    int count;
    int64_t last_us; // Taps beyond NF_MAX_TAPS are not kept, but they show that tapping goes on.
} nf_taps;

// A tap after a long wait, or before the last one, starts again.
void nf_taps_add(nf_taps *taps, int64_t us);
// The beat that it gives is the first tap's. The tempo is a whole number if the taps allow that,
// and is 0 until there are two.
nf_steady_beat nf_taps_fit(const nf_taps *taps);
