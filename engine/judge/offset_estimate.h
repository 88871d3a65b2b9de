// Finds a player's offset from taps to a steady beat.
#pragma once
#include "base/basics.h"

#define NF_CALIBRATION_BEAT_US (600 * NF_MS)

enum { NF_CALIBRATION_TAPS = 32 };

typedef struct nf_offset_estimate {
    double offset_ms; // Late is positive.
    double margin_ms; // The truth is within this, 19 times in 20.
    int used;         // The taps that were not strays.
} nf_offset_estimate;

// How late a tap is. Devices are late and people early, so that goes from -200 to 400 ms.
double nf_tap_error_ms(int64_t since_first_beat_us);
// `count` is from 1 to NF_CALIBRATION_TAPS.
nf_offset_estimate nf_estimate_offset(const double *errors_ms, int count);
