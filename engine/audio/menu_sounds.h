// The menus' sounds. They are a few soft notes each, synthesised as they play, so there is no file.
#pragma once
#include "audio/resampler.h"

typedef enum nf_menu_sound_kind {
    NF_NO_MENU_SOUND,
    NF_MENU_SOUND_MOVE,
    NF_MENU_SOUND_ENTER,
    NF_MENU_SOUND_BACK
} nf_menu_sound_kind;

// Zeroed is silent.
typedef struct nf_menu_sound {
    nf_menu_sound_kind kind;
    int frame;
} nf_menu_sound;

// Adds to `out`, and advances.
void nf_menu_sound_mix(nf_menu_sound *menu_sound, float gain, nf_frame *out, size_t count);
