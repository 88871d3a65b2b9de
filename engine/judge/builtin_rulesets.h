// The rulesets that are built in: our own, and those of other games.
#pragma once
#include "judge/ruleset.h"

#define NF_RULESET_NAMES                                                                           \
    "standard, osu, osu-od0 to osu-od10, osu-stable, osu-stable-v2, etterna-j4 to etterna-j9, "    \
    "itg, quaver and beatoraja"

nf_ruleset nf_ruleset_standard(void);
// The names "osu", "osu-classic", "osu-stable" and "osu-stable-v2" may go on with "-od8.5", and
// then with "-hr" or "-ez". With no OD they take `chart_od`, or 8 if that is negative.
// False if there is no such ruleset.
bool nf_ruleset_built_in(const char *name, double chart_od, nf_ruleset *out);
