#include "judge/ruleset.h"

#include <stdlib.h>

int nf_ruleset_grade(const nf_ruleset *rules, int64_t error_us, double scale)
{
    if (error_us > 0 && error_us <= rules->late_us) {
        error_us = NF_MIN(error_us, nf_ruleset_hit_window_us(rules));
    }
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

// The windows that a judge rank scales, but for the grades' own.
static void scale_other_windows(nf_ruleset *rules, double factor)
{
    for (int i = 0; i < rules->grade_count; i++) {
        scale(&rules->grades[i].release_us, factor);
    }
    scale(&rules->close_us, factor);
    scale(&rules->late_us, factor);
    scale(&rules->scratch_us, factor);
}

// The result must be valid as a ruleset file, since a score stores it as one.
void nf_ruleset_apply_rank(nf_ruleset *rules, double percent)
{
    int64_t widest_us = NF_MAX(NF_MAX(rules->close_us, rules->late_us), rules->scratch_us);
    for (const nf_grade *g = rules->grades; g < rules->grades + rules->grade_count; g++) {
        widest_us = NF_MAX(widest_us, NF_MAX(g->window_us, g->release_us));
    }
    const double factor =
        fmin(percent / 100, (double)(NF_MAX_WINDOW_MS * NF_MS) / (double)widest_us);
    scale_other_windows(rules, factor);
    int64_t narrower_us = 0;
    for (int i = 0; i < rules->grade_count; i++) {
        int64_t *window_us = &rules->grades[i].window_us;
        scale(window_us, factor);
        if (i < nf_ruleset_miss(rules)) {
            narrower_us = *window_us = NF_MAX(*window_us, narrower_us + 1);
        }
    }
    rules->late_us = rules->late_us > 0 ? NF_MAX(rules->late_us, narrower_us) : 0;
    rules->follows_rank = false;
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
    scale_other_windows(&scaled, rate);
    scale(&scaled.empty_press.early_us, rate);
    scale(&scaled.empty_press.late_us, rate);
    scale(&scaled.empty_press.scratch_late_us, rate);
    scale(&scaled.miss_after_us, rate);
    scale(&scaled.holds.early_us, rate);
    scale(&scaled.holds.grace_us, rate);
    scale(&scaled.holds.roll_gap_us, rate);
    scale(&scaled.holds.next_us, rate);
    scale(&scaled.mine_us, rate);
    return scaled;
}
