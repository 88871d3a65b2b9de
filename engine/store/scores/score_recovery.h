// Recovers plays from score files that may be damaged anywhere. It skips what it cannot read, and
// never changes the files.
#pragma once
#include "store/database.h"

// The nf_salvage_function of scores.db. Adds to `into` the plays that it lacks, with their notes
// and rules, in one transaction for each file, and reports how many scores were restored. Plays of
// one chart in one second with one accuracy count as the same.
void nf_recover_scores(nf_db *into, const nf_strings *paths, bool was_restored,
                       nf_problems *problems);
