// When did a key really move? SDL stamps an event when the game gets round to it, which is up to
// a whole frame late. A key clock asks the platform instead. Each platform has its own file, and
// where there is none, the answer is the moment that the event was seen.
#pragma once
#include "base/basics.h"

#include <SDL.h>

typedef struct nf_key_timestamps nf_key_timestamps;

#define NF_KEYS_BY_ARRIVAL "when the game sees them"

nf_key_timestamps *
nf_key_timestamps_open(SDL_Window *window); // NULL if the platform has nothing to offer.
void nf_key_timestamps_close(nf_key_timestamps *clock); // Accepts NULL.

const char *
nf_key_timestamps_source(const nf_key_timestamps *clock); // In words for a player. Accepts NULL.

// Call for every event, in order, with the wall time at which it was seen. Returns the wall time
// at which it happened. Accepts NULL.
int64_t nf_key_timestamps_get(nf_key_timestamps *clock, const SDL_Event *event, int64_t seen_us);
