// Rulesets by name: the built-in ones, and the player's own in rulesets/ in their folder.
#pragma once
#include "base/problems.h"
#include "judge/ruleset.h"

// `name` may also be the path of a .json file. `chart_od` is for plain "osu".
bool nf_ruleset_load(const char *name, double chart_od, nf_ruleset *out, nf_problems *problems);
// Whether it is a .json file with a ruleset's keys and none of a chart's.
bool nf_is_ruleset_file(const char *path);
void nf_ruleset_list(nf_strings *out); // The names of all available rulesets.
