// Fits the times of tracked beats, against their numbers, with a line that bends at as few knots as
// it can. Between two knots the tempo is steady.
#pragma once
#include "analysis/beat_tracker.h"

typedef struct nf_knot {
    double beat; // A position in the tracked beats: a whole number, or rarely a half.
    double seconds;
} nf_knot;

typedef NF_ARRAY(nf_knot) nf_knots;

// The first and last knots are the first and last clear beats. There are none if too few beats are
// clear. `strength` is the curve that they were tracked on. The caller frees the items.
nf_knots nf_knots_fit(const nf_tracked_beats *beats, const nf_curve *strength);

// These are of the section from a knot to the next.
static inline double nf_knot_beats(const nf_knot *knot)
{
    return knot[1].beat - knot[0].beat;
}

static inline double nf_knot_period(const nf_knot *knot)
{
    return (knot[1].seconds - knot[0].seconds) / nf_knot_beats(knot);
}

// When a beat falls at the section's tempo, whether or not it is in the section.
static inline double nf_knot_seconds(const nf_knot *knot, double beat)
{
    return knot->seconds + (beat - knot->beat) * nf_knot_period(knot);
}

// The strength on the section's beats and half beats.
double nf_knot_fit(const nf_knot *knot, const nf_curve *strength);
