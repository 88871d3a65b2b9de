#include "core/score.h"

double nf_outcome_error_ms(const nf_outcome *outcome, const nf_terms *terms)
{
    return outcome->error_us / terms->rate / NF_MS;
}

void nf_score_add(nf_score *score, const nf_terms *terms, const nf_outcome *outcome)
{
    const nf_grade *grade = &terms->rules.grades[outcome->grade];
    score->counts[outcome->grade]++;
    score->judgements++;
    score->worth += grade->worth;
    score->combo = grade->breaks_combo ? 0 : score->combo + 1;
    score->max_combo = NF_MAX(score->max_combo, score->combo);
    if (outcome->kind == NF_HIT) {
        double error_ms = nf_outcome_error_ms(outcome, terms);
        double surprise = error_ms - score->mean_ms;
        score->mean_ms += surprise / ++score->hits;
        score->squares += surprise * (error_ms - score->mean_ms);
    }
}

double nf_score_accuracy(const nf_score *score)
{
    return score->judgements ? score->worth / score->judgements : 100;
}

double nf_score_stddev_ms(const nf_score *score)
{
    return score->hits ? sqrt(score->squares / score->hits) : 0;
}

const char *nf_score_letter(const nf_score *score)
{
    static const struct {
        double from;
        const char *letter;
    } letters[] = {{99, "SS"}, {95, "S"}, {90, "A"}, {80, "B"}, {70, "C"}};
    for (size_t i = 0; i < NF_COUNT(letters); i++) {
        if (nf_score_accuracy(score) >= letters[i].from) {
            return letters[i].letter;
        }
    }
    return "D";
}
