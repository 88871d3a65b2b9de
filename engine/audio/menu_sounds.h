// The menus' sounds. They are a few soft notes each, worked out as they play, so there is no file.
#pragma once
#include "audio/resampler.h"

typedef enum nf_blip_kind { NF_NO_BLIP, NF_BLIP_MOVE, NF_BLIP_ENTER, NF_BLIP_BACK } nf_blip_kind;

// Zeroed is silent.
typedef struct nf_blip {
    nf_blip_kind kind;
    int frame;
} nf_blip;

void nf_blip_mix(nf_blip *blip, float gain, nf_frame *out, size_t count); // Adds, and moves on.
