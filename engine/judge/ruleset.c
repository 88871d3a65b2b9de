#include "judge/ruleset.h"

#include <stdlib.h>

int nf_ruleset_grade(const nf_ruleset *rules, int64_t error_us, double scale)
{
    int grade = 0;
    while (grade < nf_ruleset_miss(rules) &&
           (double)llabs(error_us) > (double)rules->grades[grade].window_us * scale) {
        grade++;
    }
    return grade;
}

static void scale(int64_t *us, double rate)
{
    *us = llround((double)*us * rate);
}

nf_ruleset nf_ruleset_at_rate(const nf_ruleset *rules, double rate)
{
    nf_ruleset scaled = *rules;
    for (int i = 0; i < scaled.grade_count; i++) {
        int64_t *window_us = &scaled.grades[i].window_us;
        scale(window_us, rate);
        *window_us = rules->half_ms_edges ? *window_us / NF_MS * NF_MS + NF_MS / 2 : *window_us;
    }
    scaled.half_ms_edges = false;
    scale(&scaled.close_us, rate);
    scale(&scaled.miss_after_us, rate);
    scale(&scaled.holds.early_us, rate);
    scale(&scaled.holds.grace_us, rate);
    scale(&scaled.holds.roll_gap_us, rate);
    scale(&scaled.holds.next_us, rate);
    scale(&scaled.mine_us, rate);
    return scaled;
}
