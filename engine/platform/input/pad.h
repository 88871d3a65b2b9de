// One gamepad, dance pad or arcade controller, as an array of parts (buttons, hat directions
// and axis directions) that are each down or up.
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
// An id that is the same whenever and wherever the pad is plugged in. Identical pads get different
// ids from different values of `duplicate`.
uint16_t nf_pad_identity(const nf_pad *pad, int duplicate);
bool nf_pad_read(const nf_pad *pad, int part);
