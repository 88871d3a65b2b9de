// Writes an MP4 of H.264 and AAC, which a browser can play as it downloads. It is written under a
// temporary name, so the file that was asked for is always whole, either old or new.
#pragma once
#include "audio/resampler.h"

#include <SDL_surface.h>

enum { NF_ENCODER_SOUND_FRAMES = 1024 };

typedef struct nf_encoder_spec {
    const char *path;
    int w, h; // Both even.
    double fps;
} nf_encoder_spec;

typedef struct nf_encoder nf_encoder;

// Borrows the path and `problems`, to which every function here reports. NULL on failure.
nf_encoder *nf_encoder_open(nf_encoder_spec spec, nf_problems *problems);
void nf_encoder_close(nf_encoder *encoder); // Unless it is finished, nothing is left. Accepts NULL.

// Keep the two about level in time, or the difference waits in memory.
bool nf_encoder_add_picture(nf_encoder *encoder, const SDL_Surface *picture); // 0x00RRGGBB.
// At the mixer's rate. `count` is NF_ENCODER_SOUND_FRAMES, or at the very end, fewer.
bool nf_encoder_add_sound(nf_encoder *encoder, const nf_frame *sound, int count);
bool nf_encoder_finish(nf_encoder *encoder); // Puts the file in its place.
