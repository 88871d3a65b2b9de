// Writes fitted knots as a chart's tempos and stops, in the roundest numbers that fit.
#pragma once
#include "analysis/knots.h"
#include "chart/tempo.h"

// The first knot is beat 0, and there must be at least two. The caller frees the timing.
nf_timing nf_knots_timing(const nf_knots *knots, const nf_curve *strength);
