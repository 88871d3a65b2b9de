// The judge says what happened; the score says what it is worth.
#pragma once
#include "core/judge.h"

// Zeroed is a play that has not begun.
typedef struct nf_score {
    int counts[NF_MAX_GRADES];
    int judgements;
    double worth;
    int combo, max_combo;
    int hits;
    double mean_ms, squares; // Welford's running mean and sum of squared deviations, in real time.
} nf_score;

void nf_score_add(nf_score *score, const nf_terms *terms, const nf_outcome *outcome);

double nf_score_accuracy(const nf_score *score); // In percent; 100 before any judgement.
double nf_score_stddev_ms(const nf_score *score);
const char *nf_score_letter(const nf_score *score);

// A hit's error as the player felt it: in real time, late positive.
double nf_outcome_error_ms(const nf_outcome *outcome, const nf_terms *terms);
