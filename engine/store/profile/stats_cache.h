// profile.db: a cache of each play's stats. It can always be made again from the replays.
#pragma once
#include "base/progress.h"
#include "store/profile/play_stats.h"
#include "store/scores/scores.h"

// The stats of each of `plays`, in their order, which the caller frees. Those that are not cached
// are worked out, and counted by `progress`. NULL if it is cancelled; what was done is kept.
nf_play_stats *nf_load_play_stats(const char *home, const nf_saved_plays *plays,
                                  nf_progress *progress, nf_problems *problems);
