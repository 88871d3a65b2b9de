// Finds a player's offset from taps to a steady beat.
#pragma once
#include "base/basics.h"

#define NF_CALIBRATION_BEAT_US (600 * NF_MS)

enum { NF_CALIBRATION_TAPS = 32 };

typedef struct nf_offset_estimate {
    double offset_ms; // Late is positive.
    double margin_ms; // Half the width of the 95% confidence interval.
    int used;         // The taps that were not outliers.
} nf_offset_estimate;

// How late a tap is, from -200 to 400 ms: audio latency makes large late errors the likelier.
double nf_tap_error_ms(int64_t since_first_beat_us);
// `count` is from 1 to NF_CALIBRATION_TAPS.
nf_offset_estimate nf_estimate_offset(const double *errors_ms, int count);
