// Finds the bars of a song that sound alike.
#pragma once
#include "draft/slots.h"

enum { NF_LIKE_BARS = 12 };

typedef struct nf_like_bar {
    size_t bar;
    float likeness; // Up to 1, for the same sound. It is 0 for an unused entry.
} nf_like_bar;

// Bars that are listed together have the same slots.
typedef struct nf_repeat {
    nf_like_bar like[NF_LIKE_BARS]; // The other bars most like this one, the nearest first.
    // Each of these is an earlier bar, or else this one.
    size_t original;  // The first of the bars that sound the same, and so share a rhythm.
    size_t precedent; // One that is at least similar, a phrase or more ago, to take lanes from.
} nf_repeat;

// One for each bar. The caller frees them.
nf_repeat *nf_repeats_find(const nf_onsets *onsets, const nf_slots *slots);
