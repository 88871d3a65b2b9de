// Given the tempo, finds where the beats fall. The strongest attacks are no guide by themselves:
// hi-hats, and the snare in punk and thrash, often sit between the beats.
#pragma once
#include "analysis/onsets.h"

typedef struct nf_beat_phase {
    double offset; // The second of a beat, within two beats of the start.
    double margin; // The beat's lead over the off-beat: 0 is a tie, and 0.5 is clear.
} nf_beat_phase;

nf_beat_phase nf_beat_phase_find(const nf_onsets *onsets, double period);
