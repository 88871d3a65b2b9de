// The wall time at which each key really moved. SDL stamps an event when the game polls for it,
// which is up to a frame late, so this asks the window system instead (key_source.h). Where that
// cannot tell, a key's time is when SDL saw it.
#pragma once
#include "base/basics.h"

#include <SDL.h>

typedef struct nf_key_timestamps nf_key_timestamps;

nf_key_timestamps *nf_key_timestamps_open(SDL_Window *window); // `window` may be NULL.
void nf_key_timestamps_close(nf_key_timestamps *timestamps);   // Accepts NULL.

void nf_key_timestamps_update(nf_key_timestamps *timestamps); // Call it every frame.
void nf_key_timestamps_block_logo_key(nf_key_timestamps *timestamps, bool blocked);

// Ask once for each event, in order. Any event but a key has the present time.
int64_t nf_key_timestamps_get(nf_key_timestamps *timestamps, const SDL_Event *event);
// How the last key was really timed, in words for a player; NULL before the first.
const char *nf_key_timestamps_method(const nf_key_timestamps *timestamps);
