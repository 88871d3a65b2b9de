// Chooses lanes for notes, one after another, so that two hands on four keys can play them. Each
// lane is given a cost for all that would be awkward or dull about it, and the cheapest is taken.
#pragma once
#include "base/random.h"
#include "chart/chart.h"

enum { NF_FINGERS = 4 };

typedef struct nf_fingering {
    nf_random random;
    int64_t free_us[NF_FINGERS]; // When each lane's last note ended.
    double wear[NF_FINGERS];     // How much each has been used of late.
    int lanes[3];                // Of the latest notes, newest first.
    int64_t last_us;
    float last_pitch;
} nf_fingering;

nf_fingering nf_fingering_make(uint64_t seed);
// Notes come in order, and never need more than three keys down at once.
int nf_fingering_choose(nf_fingering *fingering, const nf_note *note, float pitch);
