// Polls every pad on a thread, and posts their events to SDL's queue. SDL itself would read them
// between frames, and so stamp a press up to a frame late.
#pragma once
#include "platform/input/event.h"

#include <SDL_events.h>

typedef struct nf_pads nf_pads;

nf_pads *nf_pads_open(void);       // NULL if the system has no support for them.
void nf_pads_close(nf_pads *pads); // Like the rest, it accepts NULL.

// While timing matters they are read 2,000 times a second, and otherwise just often enough.
void nf_pads_set_fast_polling(nf_pads *pads, bool fast);
bool nf_pads_has(nf_pads *pads, uint16_t identity); // Whether it is plugged in.
// False unless `in` is one that the thread posted.
bool nf_pads_translate(nf_pads *pads, const SDL_Event *in, nf_event *out);
