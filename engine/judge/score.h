// Scoring: turns the judge's outcomes into accuracy, combo, life and a letter grade.
#pragma once
#include "judge/judge.h"

enum { NF_MILESTONE = 50 }; // Every multiple of this combo is a milestone.

// When something last happened.
typedef struct nf_last_event {
    bool happened;
    int64_t us;
} nf_last_event;

// Zeroed is a play that has not begun.
typedef struct nf_score {
    int counts[NF_MAX_GRADES];
    int kept, dropped, mines; // Counted only under rules with `has_extras`.
    int empty_presses;
    int judgements; // Those in `counts`.
    double points, possible;
    int combo, max_combo;
    int chord_combo; // What chords can add to the combo beyond one for each judgement.
    nf_last_event milestone, last_miss;         // A run of misses updates it once a second.
    double combo_points, flawless_combo_points; // For osu!'s score.
    double v1_points, v1_bonus_lost;            // For its ScoreV1.
    int ex_hits;                                // Those that ITG's EX score rewards most.
    double life_gained;
    int regain_wait;   // The count that `regain_after` describes.
    bool life_ran_out; // Life reached 0 at some point.
    int hits;
    double mean_ms, squares; // Welford's running mean and sum of squared deviations, in real time.
} nf_score;

// The notes that one outcome stands for.
typedef struct nf_judged_notes {
    int count;
    bool any_breaks_combo;
} nf_judged_notes;

void nf_score_add(nf_score *score, const nf_play_options *options, const nf_outcome *outcome);
// The two halves of nf_score_add, for a chord that is judged as one: each note adds its timing, and
// one outcome adds the points for them all.
void nf_score_add_timing(nf_score *score, const nf_play_options *options,
                         const nf_outcome *outcome);
void nf_score_add_points(nf_score *score, const nf_play_options *options, const nf_outcome *outcome,
                         nf_judged_notes chord);
void nf_score_add_empty_press(nf_score *score, const nf_play_options *options);

bool nf_score_is_full_combo(const nf_score *score);
// In percent, as the ruleset's original game gives it; 100 before any judgement.
double nf_score_accuracy(const nf_score *score, const nf_ruleset *rules);
const char *nf_score_letter(const nf_score *score, const nf_ruleset *rules);
double nf_score_life(const nf_score *score, const nf_ruleset *rules); // From 0 to 1.
// Cut, not rounded, so that it never claims a clear line that was not reached.
int nf_score_life_percent(const nf_score *score, const nf_ruleset *rules);
double nf_score_stddev_ms(const nf_score *score);

// A hit's error in real time, late positive.
double nf_outcome_error_ms(const nf_outcome *outcome, const nf_play_options *options);
