#include "core/ruleset.h"

#include "base/text.h"

const nf_ruleset *nf_ruleset_standard(void)
{
    static const nf_ruleset standard = {
        .name = "standard",
        .grade_count = 5,
        .grades = {{"perfect", 25 * NF_MS, 100, false},
                   {"great", 50 * NF_MS, 80, false},
                   {"good", 90 * NF_MS, 50, false},
                   {"bad", 135 * NF_MS, 20, true},
                   {"miss", 0, 0, true}},
        .earliest_within_us = 90 * NF_MS,
        .release_us = 135 * NF_MS,
        .roll_gap_us = 350 * NF_MS,
        .mine_us = 25 * NF_MS,
    };
    return &standard;
}

const nf_ruleset *nf_ruleset_find(const char *name)
{
    return nf_same_word(name, nf_ruleset_standard()->name) ? nf_ruleset_standard() : NULL;
}

static void scale(int64_t *us, double rate)
{
    *us = llround((double)*us * rate);
}

nf_ruleset nf_ruleset_at_rate(const nf_ruleset *rules, double rate)
{
    nf_ruleset scaled = *rules;
    for (int i = 0; i < scaled.grade_count; i++) {
        scale(&scaled.grades[i].window_us, rate);
    }
    scale(&scaled.earliest_within_us, rate);
    scale(&scaled.release_us, rate);
    scale(&scaled.roll_gap_us, rate);
    scale(&scaled.mine_us, rate);
    return scaled;
}
