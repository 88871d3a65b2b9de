// The player's best play of a chart, judged again beside the present one, to show the pace.
#pragma once
#include "store/scores/scores.h"

// Zeroed is no rival.
typedef struct nf_rival {
    nf_play play;
    nf_inputs inputs;
    size_t fed;
} nf_rival;

// There is none unless the best under these rules and at this rate was on the very same notes.
nf_rival nf_rival_find(nf_scores *scores, const nf_play *fresh, nf_problems *problems);
void nf_rival_free(nf_rival *rival);

// Brings it level with `play`, and says by how many points of accuracy `play` leads. NAN when
// there is nothing to compare.
double nf_rival_lead(nf_rival *rival, const nf_play *play);
