// Scoring a course: several charts on one life gauge, with a pass mark for their total accuracy.
#pragma once
#include "judge/play.h"

// What one chart of a course came to. Zeroed, it has not been played to its end.
typedef struct nf_course_result {
    bool is_played, has_failed;
    double accuracy, life;
    int judgements;
} nf_course_result;

// The player's modifiers without those that make a chart easier, and with a gauge that can run out.
unsigned nf_course_modifiers(unsigned chosen);
// Has a play start with the life that the last one left.
void nf_course_carry_life(nf_ruleset *rules, double life);
nf_course_result nf_course_result_of(const nf_play *finished);
// Each judgement counts the same, so a long chart counts for more. 0 if there are none.
double nf_course_accuracy(const nf_course_result *results, size_t count);
