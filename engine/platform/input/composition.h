// The text that an input method is composing. It is not typed until the player confirms it.
#pragma once
#include "base/basics.h"

#include <SDL_events.h>

typedef struct nf_composition {
    char text[256]; // Empty when nothing is being composed.
    size_t caret;   // In bytes.
} nf_composition;

// Give it every event. True if the event was the input method's, and so is not for the game.
bool nf_composition_take(nf_composition *composition, const SDL_Event *event);
