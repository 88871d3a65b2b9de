// All that drafting knows of a piece of music, whatever the keys and the rating: its slots, what
// begins in each, which bars repeat, and the features from which the network judges a slot.
#pragma once
#include "draft/attack.h"
#include "draft/repeats.h"

enum { NF_FEATURES = 103 };

typedef struct nf_features {
    float values[NF_FEATURES]; // Each is near 0, and spreads by about 1.
} nf_features;

typedef struct nf_music {
    nf_slots slots;
    nf_attack *attacks;    // For each slot.
    nf_features *features; // Likewise.
    nf_repeat *repeats;    // For each bar.
} nf_music;

nf_music nf_music_measure(const nf_onsets *onsets, const nf_chart *chart); // Of its timing alone.
void nf_music_free(nf_music *music);
