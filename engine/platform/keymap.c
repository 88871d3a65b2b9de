#include "platform/keymap.h"

#include <SDL.h>

bool nf_keymap_add(nf_keymap *keymap, const char *name)
{
    SDL_Scancode key = SDL_GetScancodeFromName(name);
    const char *local = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    keymap->keys[keymap->lanes] = key;
    snprintf(keymap->labels[keymap->lanes++], sizeof keymap->labels[0], "%s",
             key == SDL_SCANCODE_UNKNOWN ? "?"
             : *local                    ? local
                                         : name);
    return key != SDL_SCANCODE_UNKNOWN;
}

int nf_keymap_lane(const nf_keymap *keymap, SDL_Scancode key)
{
    for (int lane = 0; lane < keymap->lanes && key != SDL_SCANCODE_UNKNOWN; lane++) {
        if (keymap->keys[lane] == key) {
            return lane;
        }
    }
    return -1;
}

const char *nf_key_stored_name(SDL_Scancode key)
{
    return SDL_GetScancodeName(key);
}
