// Maps wall time to a position in the mixer's output, by filtering the times of the audio
// callbacks. The song clock (gameplay/song_clock.h) is built on it.
//
// Each callback implies an origin: the wall time at which the output would have begun, had it run
// evenly until now. Scheduling makes single callbacks late, and an underrun makes all later ones
// late. So the filter takes the smaller of two successive origins, smooths small changes and
// follows large ones at once.
#pragma once
#include "base/basics.h"

// Zeroed is a stream that has not begun. Times are in seconds.
typedef struct nf_audio_clock {
    double origin;        // The stream's position at wall time w is w - origin.
    double step;          // Changes larger than this are followed at once.
    double last_call;     // When the previous callback came...
    double last_origin;   // ...and its origin.
    double wakeup_origin; // The origin at the end of the previous burst of callbacks.
    double first_mixed;   // How much had been mixed before the first.
    int dropouts;         // Steps of several milliseconds later: the device ran dry.
} nf_audio_clock;

// Call on entering each callback, with the audio mixed before it and the audio it will mix.
void nf_audio_clock_update(nf_audio_clock *clock, double wall, double mixed, double buffer);
