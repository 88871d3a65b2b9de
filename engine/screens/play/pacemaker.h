// The player's best play of a chart, judged again beside the present one, to show the pace.
#pragma once
#include "store/scores/scores.h"

// Zeroed means that there is none.
typedef struct nf_pacemaker {
    nf_play play;
    nf_inputs inputs;
    size_t fed;
} nf_pacemaker;

// There is none unless the best under these rules and at this rate was on the very same notes.
nf_pacemaker nf_pacemaker_find(nf_scores *scores, const nf_play *fresh, nf_problems *problems);
void nf_pacemaker_free(nf_pacemaker *pacemaker);

// Advances it to match `play`, and returns by how many points of accuracy `play` leads. NAN when
// there is nothing to compare.
double nf_pacemaker_lead(nf_pacemaker *pacemaker, const nf_play *play);
