// A take is one unbroken run of a song: from one time on, at one rate. Starting, seeking and
// resuming each make a new take, so its nth frame is at a song time known exactly. A worker
// decodes it a few seconds ahead into a ring, from which the audio callback reads without
// waiting, locking or allocating.
#pragma once
#include "audio/track.h"

typedef struct nf_take nf_take;

nf_take *nf_take_create(const nf_track_plan *plan, nf_problems *problems); // NULL on failure.
void nf_take_destroy(nf_take *take);                                       // Accepts NULL.

// The song time at `played_us` of real time into the take.
int64_t nf_take_song_time(const nf_take *take, int64_t played_us);
bool nf_take_is_over(const nf_take *take); // All of the song has been played.
// Whether the worker ever fell behind. The take keeps time through it, but the sound has a hole.
bool nf_take_starved(const nf_take *take);
// Plays a voice from the take's own bank, starting with the next buffer.
void nf_take_strike(nf_take *take, nf_voice voice);
void nf_take_tick(nf_take *take); // Likewise, a hit sound.

// ---- For the one thread that plays it

// Whether the next `count` frames are decoded.
bool nf_take_has(const nf_take *take, size_t count);
void nf_take_wait_for(nf_take *take, size_t count); // Blocks: not for a real device's callback.
void nf_take_read(nf_take *take, nf_frame *music, nf_frame *ticks, size_t count); // Fills both.
