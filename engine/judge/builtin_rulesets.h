// The rulesets that are built in: our own, and those of four other games.
#pragma once
#include "judge/ruleset.h"

#define NF_RULESET_NAMES                                                                           \
    "standard, osu, osu-od0 to osu-od10, etterna-j4 to etterna-j9, itg and quaver"

nf_ruleset nf_ruleset_standard(void);
// Plain "osu" takes `chart_od`, or 8 if that is negative. False if there is no such ruleset.
bool nf_ruleset_built_in(const char *name, double chart_od, nf_ruleset *out);
