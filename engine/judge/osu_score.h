// osu!mania's scores out of a million: lazer's, and stable's ScoreV1 and ScoreV2. The ruleset's
// figures say which. None has the multipliers of osu!'s mods.
#pragma once
#include "judge/score.h"

static inline bool nf_ruleset_has_osu_score(const nf_ruleset *rules)
{
    return rules->has_osu_score || rules->figures == NF_FIGURES_OSU ||
           rules->figures == NF_FIGURES_OSU_V1 || rules->figures == NF_FIGURES_OSU_V2;
}

// For score.c, once a judgement worth `points` is in the counts and the combo.
void nf_osu_score_add(nf_score *score, const nf_ruleset *rules, int grade, double points);
// The score so far, of a play that will have `total` judgements.
int nf_osu_score(const nf_score *score, const nf_ruleset *rules, int total);
