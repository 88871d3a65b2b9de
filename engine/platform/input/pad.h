// One gamepad, dance pad or arcade controller, seen as a row of parts that are down or up.
#pragma once
#include "platform/input/control.h"

#include <SDL.h>

typedef struct nf_pad {
    SDL_Joystick *joystick;
    uint16_t identity;
    uint8_t roles[NF_PAD_PARTS]; // Each an nf_pad_role.
    bool down[NF_PAD_PARTS];     // As last reported.
} nf_pad;

// `index` is SDL's. The joystick is NULL on failure, and the identity is left to the caller.
nf_pad nf_pad_open(int index);
// The same whenever and wherever it is plugged in. Pads that cannot be told apart get different
// ones from different values of `twin`.
uint16_t nf_pad_identity(const nf_pad *pad, int twin);
bool nf_pad_read(const nf_pad *pad, int part);
