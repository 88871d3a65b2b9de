// Gives a game's SDL key events the wall times at which the keys moved. The platform's timestamps
// come in other events, which a game has no reason to pass on, so this watches SDL's queue itself.
#pragma once
#include "base/basics.h"

#include <SDL.h>

typedef struct nf_event_times nf_event_times;

nf_event_times *nf_event_times_open(SDL_Window *window); // `window` may be NULL.
void nf_event_times_close(nf_event_times *times);

// The present time, for an event that is not a key's or that was never seen.
int64_t nf_event_times_get(nf_event_times *times, const SDL_Event *event);
