#include "judge/course.h"

#include "chart/modifiers.h"
#include "judge/gauge.h"

#define MIN_LIFE 0.01 // The least that a ruleset may start with.

unsigned nf_course_modifiers(unsigned chosen)
{
    const unsigned dropped = NF_NO_HOLDS | NF_NO_MINES | NF_GAUGE_MODIFIERS;
    return (chosen & ~dropped) | NF_LIFE_GAUGE | nf_gauge_modifiers[NF_GAUGE_HARD];
}

void nf_course_carry_life(nf_ruleset *rules, double life)
{
    rules->initial_life =
        fmax(round(life * 1e6) / 1e6, MIN_LIFE); // As a stored score will hold it.
    for (int i = 0; i < rules->gauge_count; i++) {
        rules->gauges[i].initial = rules->initial_life;
    }
}

nf_course_result nf_course_result_of(const nf_play *finished)
{
    return (nf_course_result){.is_played = true,
                              .has_failed = nf_play_has_failed(finished),
                              .accuracy = nf_play_accuracy(finished),
                              .life = nf_score_life(&finished->score, &finished->options.rules),
                              .judgements = finished->score.judgements};
}

double nf_course_accuracy(const nf_course_result *results, size_t count)
{
    double sum = 0;
    double judgements = 0;
    for (size_t i = 0; i < count; i++) {
        sum += results[i].accuracy * results[i].judgements;
        judgements += results[i].judgements;
    }
    return judgements > 0 ? sum / judgements : 0;
}
