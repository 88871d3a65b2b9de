// The wall time at which each key really moved. SDL stamps an event when the game polls for it,
// which is up to a frame late, so this asks the platform instead. Each platform has its own file.
// Where there is none, a key's time is when its event was seen.
#pragma once
#include "base/basics.h"

#include <SDL.h>

typedef struct nf_key_timestamps nf_key_timestamps;

#define NF_KEYS_BY_ARRIVAL "when the game sees them"

// NULL if the platform has no timestamps. The other functions accept that.
nf_key_timestamps *nf_key_timestamps_open(SDL_Window *window);
void nf_key_timestamps_close(nf_key_timestamps *timestamps);

// How keys are being timed, in words for a player.
const char *nf_key_timestamps_source(const nf_key_timestamps *timestamps);
// Call for every event, in order, with the wall time at which it was seen. Returns the wall time
// at which it happened.
int64_t nf_key_timestamps_get(nf_key_timestamps *timestamps, const SDL_Event *event,
                              int64_t seen_us);
