// Waiting on SDL's event queue to a fraction of a millisecond, which each system does its own way.
#pragma once
#include "base/basics.h"

#include <SDL.h>

// Takes the next event, sleeping until one comes. False once it is `until_us` and none is left.
bool nf_event_queue_wait(int64_t until_us, SDL_Event *event);
// From another thread, adds an event and wakes the thread that waits for them.
void nf_event_queue_push(SDL_threadID waiter, SDL_Event *event);
