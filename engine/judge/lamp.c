#include "judge/lamp.h"

#include "chart/modifiers.h"
#include "judge/gauge.h"

const char *const nf_lamp_names[] = {"none", "failed",  "assist",     "easy",    "clear",
                                     "hard", "ex-hard", "full-combo", "perfect", NULL};

static bool is_perfect(const nf_score *score, const nf_ruleset *rules)
{
    // With only two grades, the second is the miss.
    const int in_best_two = score->counts[0] + (rules->grade_count > 2 ? score->counts[1] : 0);
    return in_best_two == score->judgements && score->dropped == 0 && score->mines == 0;
}

nf_lamp nf_play_lamp(const nf_play *finished)
{
    static const nf_lamp clears[NF_GAUGE_KINDS] = {NF_LAMP_ASSIST, NF_LAMP_EASY, NF_LAMP_CLEAR,
                                                   NF_LAMP_HARD, NF_LAMP_EX_HARD};
    const nf_gauge *gauge = nf_play_gauge(finished);
    const nf_play_options *options = &finished->options;
    const nf_score *score = &finished->score;
    if (options->start_us > -NF_FOREVER || options->end_us < NF_FOREVER) {
        return NF_LAMP_NONE;
    }
    if (score->life_ran_out) {
        return NF_LAMP_FAILED;
    }
    if (score->judgements == 0 || !nf_judge_is_finished(finished->judge)) {
        return NF_LAMP_NONE;
    }
    if (gauge && !nf_gauge_is_cleared(gauge, nf_score_life(score, &options->rules))) {
        return NF_LAMP_FAILED;
    }
    if (options->modifiers & (NF_NO_HOLDS | NF_NO_MINES)) {
        return NF_LAMP_ASSIST;
    }
    if (nf_score_is_full_combo(score)) {
        return is_perfect(score, &options->rules) ? NF_LAMP_PERFECT : NF_LAMP_FULL_COMBO;
    }
    return gauge ? clears[nf_gauge_kind_of(gauge)] : NF_LAMP_CLEAR;
}
