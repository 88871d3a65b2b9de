#include "judge/gauge.h"

#include "chart/modifiers.h"

#define EPSILON 1e-9   // Rounding error, in a level that should be exactly on an edge.
#define FULL_GAIN 0.15 // In percent a note: with this much to spare, a total limits no gain.

const char *const nf_gauge_names[] = {"assist-easy", "easy", "normal", "hard", "ex-hard", NULL};
const unsigned nf_gauge_modifiers[NF_GAUGE_KINDS] = {NF_ASSIST_EASY_GAUGE, NF_EASY_GAUGE, 0,
                                                     NF_HARD_GAUGE, NF_EX_HARD_GAUGE};

nf_gauge_kind nf_gauge_kind_of(const nf_gauge *gauge)
{
    return (nf_gauge_kind)nf_word_index(gauge->name, nf_gauge_names);
}

const nf_gauge *nf_gauge_chosen(const nf_ruleset *rules, unsigned modifiers)
{
    nf_gauge_kind wanted = NF_GAUGE_NORMAL;
    for (nf_gauge_kind kind = 0; kind < NF_GAUGE_KINDS; kind++) {
        wanted = modifiers & nf_gauge_modifiers[kind] ? kind : wanted;
    }
    for (int i = 0; i < rules->gauge_count; i++) {
        if (nf_gauge_kind_of(&rules->gauges[i]) == wanted) {
            return &rules->gauges[i];
        }
    }
    return rules->gauge_count > 0 ? rules->gauges : NULL;
}

static double gain_factor(const nf_gauge *gauge, const nf_ruleset *rules)
{
    const double notes = NF_MAX(rules->total_notes, 1);
    const double spare = (2 * rules->total - 320) / notes;
    return (gauge->gains_by_total ? rules->total / notes : 1) *
           (gauge->total_limits_gains ? NF_CLAMP(spare / FULL_GAIN, 0, 1) : 1);
}

// From 0.4 below 10%, by a tenth for each 10%, to 0.8 below 50%.
static double loss_factor(const nf_gauge *gauge, double level)
{
    const double tenths = floor(10 * level + EPSILON);
    return gauge->softens_losses && tenths < 5 ? 0.4 + tenths / 10 : 1;
}

double nf_gauge_step(const nf_gauge *gauge, const nf_ruleset *rules, double level, double change)
{
    if (level < EPSILON) {
        return 0;
    }
    level += change * (change > 0 ? gain_factor(gauge, rules) : loss_factor(gauge, level));
    return NF_CLAMP(level, gauge->floor, 1);
}

bool nf_gauge_is_cleared(const nf_gauge *gauge, double level)
{
    return level >= EPSILON && level > gauge->clear - EPSILON;
}
