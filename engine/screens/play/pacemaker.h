// The player's best play of a chart, or a rival's, judged again beside the present one, to show the
// pace.
#pragma once
#include "screens/app/replay_loader.h"
#include "screens/app/score_service.h"

// Zeroed means that there is none. Do not move it until it is freed.
typedef struct nf_pacemaker {
    const nf_score_service *scores; // Until it has looked for the best play.
    nf_replay_loader replay;
    nf_play play;
    size_t fed;
} nf_pacemaker;

// There will be none unless the best under these rules and at this rate was on the very same notes.
void nf_pacemaker_start(nf_pacemaker *pacemaker, const nf_score_service *scores);
// Copies `inputs`, which were played with the options of `play`.
void nf_pacemaker_start_race(nf_pacemaker *pacemaker, const nf_play *play, const nf_inputs *inputs);
void nf_pacemaker_free(nf_pacemaker *pacemaker);

// Advances it to match `play`, and returns by how many points of accuracy `play` leads. NAN when
// there is nothing to compare.
double nf_pacemaker_lead(nf_pacemaker *pacemaker, const nf_play *play, nf_problems *problems);
