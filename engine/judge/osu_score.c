#include "judge/osu_score.h"

#define MAX_SCORE 1000000.0

enum { FULL_COMBO_WEIGHT_AT = 400, FULL_BONUS = 100, V1_BEST_POINTS = 640 };

// In ScoreV1 a grade earns its value, and its bonus value times the root of a bonus that it moves.
static const struct v1_grade {
    int value, bonus_value, bonus_change;
} v1_grades[] = {{320, 32, 2},  {300, 32, 1}, {200, 16, -8},
                 {100, 8, -24}, {50, 4, -44}, {0, 0, -FULL_BONUS}};

static double combo_weight(int combo)
{
    return NF_CLAMP(log(NF_MAX(combo, 1)) / log(4), 0.5, log(FULL_COMBO_WEIGHT_AT) / log(4));
}

// For the combo, the best grade counts only as the second does.
static double best_combo_points(const nf_ruleset *rules)
{
    return rules->grades[1].value.points;
}

static void add_v1(nf_score *score, const nf_ruleset *rules, int grade)
{
    const int miss = (int)NF_COUNT(v1_grades) - 1;
    const struct v1_grade *v1 =
        &v1_grades[grade == nf_ruleset_miss(rules) ? miss : NF_MIN(grade, miss - 1)];
    score->v1_bonus_lost = NF_CLAMP(score->v1_bonus_lost - v1->bonus_change, 0, FULL_BONUS);
    score->v1_points += v1->value + v1->bonus_value * sqrt(FULL_BONUS - score->v1_bonus_lost);
}

void nf_osu_score_add(nf_score *score, const nf_ruleset *rules, int grade, double points)
{
    const double best = best_combo_points(rules);
    score->combo_points += fmin(points, best) * combo_weight(score->combo);
    score->flawless_combo_points += best * combo_weight(score->judgements + score->chord_combo);
    add_v1(score, rules, grade);
}

// The combo points so far, as a share of those of the whole play made flawlessly.
static double combo_share(const nf_score *score, const nf_ruleset *rules, int total)
{
    double weight_left = 0;
    int combo = score->judgements;
    while (combo < NF_MIN(total, FULL_COMBO_WEIGHT_AT)) {
        weight_left += combo_weight(++combo);
    }
    weight_left += (total - combo) * combo_weight(FULL_COMBO_WEIGHT_AT);
    const double flawless = score->flawless_combo_points + weight_left * best_combo_points(rules);
    return flawless > 0 ? NF_CLAMP(score->combo_points / flawless, 0, 1) : 1;
}

int nf_osu_score(const nf_score *score, const nf_ruleset *rules, int total)
{
    total = NF_MAX(total, score->judgements);
    if (total == 0) {
        return (int)MAX_SCORE; // As accuracy is 100% with nothing to judge.
    }
    if (rules->figures == NF_FIGURES_OSU_V1) {
        return (int)lround(MAX_SCORE * score->v1_points / V1_BEST_POINTS / total);
    }
    const double for_combo = rules->figures == NF_FIGURES_OSU_V2 ? 200000 : 150000;
    const double a = NF_CLAMP(nf_score_accuracy(score, rules) / 100, 0, 1);
    const double done = (double)score->judgements / total;
    return (int)lround(for_combo * combo_share(score, rules, total) +
                       (MAX_SCORE - for_combo) * pow(a, 2 + 2 * a) * done);
}
