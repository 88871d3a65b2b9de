// Which key plays which lane. Lanes go by a key's place, so they survive a change of layout.
#pragma once
#include "core/chart.h"
#include "platform/event.h"

typedef struct nf_keymap {
    int lanes;
    SDL_Scancode keys[NF_MAX_KEYS];
    char labels[NF_MAX_KEYS][24]; // What is printed on those keys, on this keyboard.
} nf_keymap;

// Adds the next lane. `name` is as the settings store it; false if there is no such key.
bool nf_keymap_add(nf_keymap *keymap, const char *name);
int nf_keymap_lane(const nf_keymap *keymap, SDL_Scancode key); // -1 if it plays none.

const char *nf_key_stored_name(SDL_Scancode key); // "" for a key that has none.
