// A ruleset is the data that the judge and the score work from. Its times are real time, and
// every window includes its edge.
#pragma once
#include "base/basics.h"

enum { NF_MAX_GRADES = 8 };

typedef struct nf_grade {
    char name[24];
    int64_t window_us;
    double worth; // In percent.
    bool breaks_combo;
} nf_grade;

typedef struct nf_ruleset {
    char name[48];
    int grade_count;
    nf_grade grades[NF_MAX_GRADES]; // Best first. The last is the miss, which has no window.
    int64_t earliest_within_us;     // Inside this a press takes the earliest note, not the nearest.
    int64_t release_us;             // How long before its end a hold may be let go.
    int64_t roll_gap_us;            // The longest wait between presses on a roll.
    int64_t mine_us;
} nf_ruleset;

const nf_ruleset *nf_ruleset_standard(void);
const nf_ruleset *nf_ruleset_find(const char *name); // NULL when there is none.

static inline int nf_ruleset_miss(const nf_ruleset *rules)
{
    return rules->grade_count - 1;
}

// The widest window: further off than this, a press takes nothing.
static inline int64_t nf_ruleset_reach_us(const nf_ruleset *rules)
{
    return rules->grades[rules->grade_count - 2].window_us;
}

// The same rules in song time, for music played at `rate`.
nf_ruleset nf_ruleset_at_rate(const nf_ruleset *rules, double rate);
