// Chooses lanes for notes, one after another, so that two hands on four keys can play them. Each
// lane is given a cost for being awkward or repetitive, and the cheapest is taken.
#pragma once
#include "base/random.h"
#include "chart/chart.h"

enum { NF_DRAFT_FINGERS = 4 };

typedef struct nf_fingering {
    nf_random random;
    int64_t free_us[NF_DRAFT_FINGERS];   // When each lane's last note ended.
    double recent_use[NF_DRAFT_FINGERS]; // A decaying count of each lane's notes.
    int lanes[3];                        // Of the latest notes, newest first.
    int64_t last_us;
    float last_pitch;
} nf_fingering;

nf_fingering nf_fingering_make(uint64_t seed);
// Notes come in order, and never need more than three keys down at once.
int nf_fingering_choose(nf_fingering *fingering, const nf_note *note, float pitch);
