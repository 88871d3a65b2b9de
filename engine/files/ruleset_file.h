// Rulesets by name: the built-in ones, and the player's own in rulesets/ in their folder.
#pragma once
#include "base/problems.h"
#include "judge/ruleset.h"

// `name` may also be the path of a .json file. `chart_od` is for plain "osu".
bool nf_ruleset_load(const char *name, double chart_od, nf_ruleset *out, nf_problems *problems);
bool nf_is_ruleset_file(
    const char *path);                 // By its keys: it has a ruleset's, and none of a chart's.
void nf_ruleset_list(nf_strings *out); // Every name that there is to choose from.
