// The judge says what happened; the score says what it is worth.
#pragma once
#include "judge/judge.h"

enum { NF_MILESTONE = 50 }; // Of combo.

// When something last happened.
typedef struct nf_last_event {
    bool has_been;
    int64_t us;
} nf_last_event;

// Zeroed is a play that has not begun.
typedef struct nf_score {
    int counts[NF_MAX_GRADES];
    int kept, dropped, mines; // Under rules that keep these apart from the grades.
    int judgements;           // Those in `counts`.
    double worth, possible;
    int combo, max_combo;
    nf_last_event milestone, stumble;           // A run of misses is one stumble a second.
    double combo_points, flawless_combo_points; // For osu!'s score.
    double life_gained;
    bool ran_out; // Of life, at some point.
    int hits;
    double mean_ms, squares; // Welford's running mean and sum of squared deviations, in real time.
} nf_score;

void nf_score_add(nf_score *score, const nf_play_options *options, const nf_outcome *outcome);
// The two halves of that, for the notes of a chord that counts as one: each has its timing noted,
// and one outcome stands for them all.
void nf_score_add_timing(nf_score *score, const nf_play_options *options,
                         const nf_outcome *outcome);
void nf_score_add_worth(nf_score *score, const nf_play_options *options, const nf_outcome *outcome);

// In percent, as the ruleset's home game gives it; 100 before any judgement.
double nf_score_accuracy(const nf_score *score, const nf_ruleset *rules);
const char *nf_score_letter(const nf_score *score, const nf_ruleset *rules);
double nf_score_life(const nf_score *score, const nf_ruleset *rules); // From 0 to 1.
int nf_score_osu(const nf_score *score, const nf_ruleset *rules);     // Of a finished play.
double nf_score_stddev_ms(const nf_score *score);

// A hit's error as the player felt it: in real time, late positive.
double nf_outcome_error_ms(const nf_outcome *outcome, const nf_play_options *options);
