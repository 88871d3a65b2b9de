// The song time to draw: a smoothed copy of the judging time that never steps back, so that a
// correction to the audio clock does not make the notes jump.
#pragma once
#include "base/basics.h"

typedef struct nf_draw_clock {
    int64_t us;                 // The song time to draw.
    int64_t target_us, wall_us; // As of the last frame.
} nf_draw_clock;

nf_draw_clock nf_draw_clock_start(int64_t song_us);
// Call every frame with the judging time. It hides small corrections by running up to 10% fast or
// slow, and stands still while the target does.
void nf_draw_clock_follow(nf_draw_clock *clock, int64_t target_us, int64_t wall_us, double rate);
