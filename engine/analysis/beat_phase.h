// Given the tempo, finds where the beats fall. The strongest attacks are no guide by themselves:
// hi-hats, and the snare in punk and thrash, often sit between the beats.
#pragma once
#include "analysis/onsets.h"

typedef struct nf_beat_phase {
    double offset; // The second of a beat, within two beats of the start.
    double lead;   // Of the beat over the off-beat: 0 is a toss-up, and 0.5 is plain.
} nf_beat_phase;

nf_beat_phase nf_beat_phase_find(const nf_onsets *onsets, double period);
