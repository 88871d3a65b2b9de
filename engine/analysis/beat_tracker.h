// Follows the beat through a song whose tempo may change. Of all sequences of beats, it finds the
// one with the most onset strength on it, less a cost for each change of tempo and each pause
// (the Viterbi algorithm).
//
// It is meant to be indifferent between the beat and the off-beat, so that a syncopated passage
// does not pull it over. Which is which is decided afterwards, for many beats at once.
#pragma once
#include "analysis/onsets.h"

typedef struct nf_tracked_beat {
    double seconds;
    double period;  // The next beat comes about this much later, unless it follows a pause.
    double fit;     // Its nf_beat_fit.
    double clarity; // How far its time can be trusted, from 0 to 1.
} nf_tracked_beat;

typedef NF_ARRAY(nf_tracked_beat) nf_tracked_beats;

// What the tracker listens to.
typedef struct nf_pulse {
    nf_curve
        strength;   // With its peaks limited, so that a few loud attacks cannot outvote the rest.
    nf_curve swing; // 1 where the beats split in three, and 0 where they split in two or four.
} nf_pulse;

// A song that `swings` may have straight passages. Triplets in one that does not are left as they
// are, since a short passage cannot tell them from a dotted rhythm.
nf_pulse nf_pulse_measure(const nf_onsets *onsets, bool swings);
void nf_pulse_free(nf_pulse *pulse);

// The strength on a beat and on its thirds or quarters.
float nf_beat_fit(const nf_pulse *pulse, double seconds, double period);

// Covers the whole song, with periods from 2/3 to 3/2 of `usual_period`. The caller frees it.
nf_tracked_beats nf_track_beats(const nf_pulse *pulse, double usual_period);

// The beat at a position in the list, which may be fractional or beyond either end.
nf_tracked_beat nf_tracked_beat_at(const nf_tracked_beats *beats, double position);
