// Gets plays out of a file of scores that may be damaged anywhere. It steps over what it cannot
// read, and never changes the file.
#pragma once
#include "store/database.h"

// Adds to `into`, in one transaction, the plays from `first_id` on that it lacks, with their notes
// and rules. Plays of one chart in one second with one accuracy count as the same. Returns how
// many were added. Only a failure of `into` is a failure, and that is left for its next check.
size_t nf_recover_scores(const char *path, int64_t first_id, nf_db *into);
