// Grades releases as osu!stable does, in whole milliseconds.
#include "judge/judge_internal.h"

#define EPSILON 1e-6 // So that 1.1 times 40 holds 44.

static double error_ms(int64_t error_us)
{
    return round(fabs((double)error_us) / NF_MS);
}

static double window_ms(const nf_grade *grade)
{
    return floor((double)grade->window_us / NF_MS);
}

int nf_strict_release_grade(const nf_ruleset *rules, int64_t error_us)
{
    int grade = 0;
    while (grade < nf_ruleset_miss(rules) &&
           error_ms(error_us) >
               window_ms(&rules->grades[grade]) * rules->holds.release_scale + EPSILON) {
        grade++;
    }
    return grade;
}

int nf_whole_hold_grade(const nf_ruleset *rules, int64_t head_error_us, int64_t release_error_us)
{
    const double head = error_ms(head_error_us);
    const double worse_of_head_and_mean = fmax(head, (head + error_ms(release_error_us)) / 2);
    int grade = 0;
    while (grade < nf_ruleset_miss(rules) - 1 &&
           worse_of_head_and_mean >
               window_ms(&rules->grades[grade]) * (1 + rules->grades[grade].hold_leniency) +
                   EPSILON) {
        grade++;
    }
    return grade;
}
