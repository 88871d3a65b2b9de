// The hit sounds that are playing. There is a fixed number, so the audio callback may use them.
#pragma once
#include "audio/sample_bank.h"

enum { NF_MAX_HIT_VOICES = 64 };

// Zeroed is silent.
typedef struct nf_hit_voices {
    struct {
        nf_voice voice;
        int64_t start_frame;
    } slots[NF_MAX_HIT_VOICES];
} nf_hit_voices;

// The notes of a chord that share a sound play it once, at the loudest of their volumes. When all
// the voices are busy, the one that is nearest its end is replaced.
void nf_hit_voices_start(nf_hit_voices *voices, nf_voice voice, int64_t frame);
// Adds to `out`, which starts at frame `position`. No voice may start after its end.
void nf_hit_voices_mix(const nf_hit_voices *voices, int64_t position, nf_frame *out, size_t count);
