// BMS's gauges: which one a play is on, and what a judgement does to it.
#pragma once
#include "judge/ruleset.h"

extern const char *const nf_gauge_names[];                // NULL-terminated, by nf_gauge_kind.
extern const unsigned nf_gauge_modifiers[NF_GAUGE_KINDS]; // The normal gauge's is 0.

nf_gauge_kind nf_gauge_kind_of(const nf_gauge *gauge);
// The hardest that `modifiers` ask for; the rules' first if they lack that; NULL if they have none.
const nf_gauge *nf_gauge_chosen(const nf_ruleset *rules, unsigned modifiers);
// The gauge's level after a judgement that is worth `change`. An empty gauge stays empty.
double nf_gauge_step(const nf_gauge *gauge, const nf_ruleset *rules, double level, double change);
bool nf_gauge_is_cleared(const nf_gauge *gauge, double level);
