// What the player has done on each chart of a catalog.
#pragma once
#include "store/library/catalog.h"
#include "store/scores/scores.h"

// Fills in each chart's `record`. Its best is the most accurate whole play: at the song's own rate
// or above if there is one, and then under `ruleset` if there is one.
void nf_catalog_mark_records(nf_catalog *catalog, const nf_saved_plays *plays, const char *ruleset);
