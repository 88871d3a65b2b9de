// Tidies tracked beats where the music pauses or skips.
//
// The tracker crosses a short pause by bending its tempo, counts beats through a long one, and may
// come out on the off-beat. Here each becomes one beat of odd length, and the count goes on from
// where the bar's pattern left off.
#pragma once
#include "analysis/beat_tracker.h"
#include "analysis/onsets.h"

// `strength` is the curve that the beats were tracked on.
void nf_mend_pauses(nf_tracked_beats *beats, const nf_onsets *onsets, const nf_curve *strength);
