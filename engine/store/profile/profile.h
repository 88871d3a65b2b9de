// The player's profile: skill ratings, their history, totals, and where accuracy is lost.
//
// A rating is a weighted sum of the best play of each chart: a fifth of the best, four fifths as
// much of the next, and so on. So it never falls, and repeating one chart does not raise it.
#pragma once
#include "base/number.h"
#include "store/profile/play_stats.h"
#include "store/scores/scores.h"

enum {
    NF_TOP_PLAYS = 25,
    NF_RECENT_PLAYS = 200, // Those that weaknesses are found in.
    NF_LEAST_NOTES = 100,  // Fewer say nothing about a pattern or a finger.
};

typedef struct nf_top_play {
    nf_saved_play play;
    float worth, accuracy;
} nf_top_play;

typedef struct nf_rating_point {
    int64_t unix_time;
    float overall;
} nf_rating_point;

typedef struct nf_totals {
    int plays;
    double seconds;
    nf_tally notes;
} nf_totals;

// Of one pattern or finger. Comparing it with the rest of the same plays leaves out how hard the
// charts were that happened to have it.
typedef struct nf_loss {
    nf_tally tally;
    float expected; // What as many of the other notes lost, in the same plays.
} nf_loss;

static inline double nf_tally_accuracy(nf_tally tally)
{
    return tally.notes > 0 ? 100 * (1 - (double)tally.lost / tally.notes) : 100;
}

// In points of accuracy. Below 0 is worse than the player's average.
static inline double nf_loss_difference(nf_loss loss)
{
    return loss.tally.notes > 0 ? 100 * (double)(loss.expected - loss.tally.lost) / loss.tally.notes
                                : 0;
}

// Zeroed is a player who has not played.
typedef struct nf_profile {
    nf_rating rating;
    nf_rating peak; // The mean of the best three plays, which needs no long history.
    NF_ARRAY(nf_rating_point) history; // The last rating of each day on which it rose.
    NF_ARRAY(nf_top_play) top_plays;
    nf_totals all, today;
    float rating_before_today;
    nf_loss patterns[NF_SKILLS], fingers[NF_FINGERS];
    int other_plays;            // Imported under another name, and so left out.
    nf_short_text other_player; // The name on the newest of those.
    int usual_keys;             // Of most recent plays.
    struct {
        int64_t id;
        nf_rating worth, rating_before;
    } latest; // The newest play.
} nf_profile;

// `plays` are newest first. Other people's are left out.
nf_profile nf_profile_of(const nf_saved_plays *plays, const nf_play_stats *stats,
                         int64_t unix_time);
void nf_profile_free(nf_profile *profile);

// Lists the places in `losses` that have enough notes, the worst first. Returns how many.
int nf_rank_losses(const nf_loss *losses, int count, int *out);
