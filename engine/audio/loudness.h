// How loud a song is to the ear (EBU R 128), and the gain that makes it as loud as the others.
#pragma once
#include "audio/track.h"

#define NF_TARGET_LUFS (-14.0)

typedef struct nf_loudness {
    double lufs;
    double peak; // 1 is full scale.
} nf_loudness;

// Reads the rest of the track. False if it was cancelled first.
bool nf_loudness_measure(nf_track *track, const atomic_bool *cancelled, nf_loudness *out);
// A quiet song is raised only as far as its peaks allow.
float nf_loudness_gain(nf_loudness loudness);
