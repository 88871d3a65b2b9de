// Two filters between the sound device and the game.
//
// Each audio callback implies an origin: the wall time at which the stream would have begun, had
// it run evenly until now. Scheduling makes single callbacks late, and an underrun makes all
// later ones late. So the stream clock takes the smaller of two successive origins, smooths small
// changes and follows large ones at once. Keys are judged by it.
//
// The picture is drawn by the shown clock, which follows the other but never steps back.
#pragma once
#include "base/basics.h"

// Zeroed is a stream that has not begun. Times are in seconds.
typedef struct nf_audio_clock {
    double origin;      // The stream's position at wall time w is w - origin.
    double step;        // Changes larger than this are followed at once.
    double last_call;   // When the previous callback came...
    double last_seen;   // ...and its origin.
    double last_wakeup; // The origin at the end of the previous burst of callbacks.
    double first_mixed; // How much had been mixed before the first.
    int dropouts;       // Steps of several milliseconds later: the device ran dry.
} nf_audio_clock;

// Call on entering each callback, with the audio mixed before it and the audio it will mix.
void nf_audio_clock_update(nf_audio_clock *clock, double wall, double mixed, double buffer);

typedef struct nf_draw_clock {
    int64_t us;                 // The song time to draw.
    int64_t target_us, wall_us; // As of the last frame.
} nf_draw_clock;

nf_draw_clock nf_draw_clock_start(int64_t song_us);
// Call every frame with the judging time. It hides small corrections by running up to 10% fast or
// slow, and waits while the target does.
void nf_draw_clock_follow(nf_draw_clock *clock, int64_t target_us, int64_t wall_us, double rate);
