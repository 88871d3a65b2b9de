// scores.db: every finished play, with the input that made it. A play is tied to its chart's
// identity and its times count from the first note, so it follows the chart through a rename, a
// move or a new offset. Each is one transaction, and nothing is ever rewritten.
//
// scores-copy.db is its spare (see store/mirrored_db.h). When either file is damaged or deleted, it
// is rebuilt from the other and from what can still be read of it.
#pragma once
#include "base/problems.h"
#include "judge/play.h"

typedef struct nf_scores nf_scores;

nf_scores *nf_scores_open(const char *home, nf_problems *problems); // Never fails.
void nf_scores_close(nf_scores *scores);

bool nf_scores_save(nf_scores *scores, const nf_play *finished, int64_t unix_time,
                    nf_problems *problems);

typedef struct nf_saved_play {
    int64_t id;
    int64_t unix_time;
    char title[160], difficulty[96], ruleset[48], letter[8];
    uint64_t chart_hash;
    double rate, accuracy;
    unsigned modifiers;
    int max_combo;
    bool is_whole; // It started from the beginning.
} nf_saved_play;

typedef NF_ARRAY(nf_saved_play) nf_saved_plays;

// Newest first. Those of one chart, or of all if `chart_hash` is NULL.
nf_saved_plays nf_scores_list(nf_scores *scores, const uint64_t *chart_hash, nf_problems *problems);
// The most accurate whole play under this ruleset and at this rate, or NULL.
const nf_saved_play *nf_saved_plays_best(const nf_saved_plays *plays, const char *ruleset,
                                         double rate);

// A play's options and input, for a chart whose first note is now at `first_us`.
bool nf_scores_load_replay(nf_scores *scores, int64_t id, int64_t first_us,
                           nf_play_options *options, nf_inputs *inputs, nf_problems *problems);
