// Archives that lie inside a folder of the library. A scan does not unpack them, so each is listed
// among the skipped files, unless it has no songs or the library has them all: it was added itself,
// or a chart file of each of its songs is there, byte for byte.
#pragma once
#include "store/library/library_db.h"

// Updates the index's row for each, once the rest is up to date. Returns how many changed.
size_t nf_list_loose_archives(nf_db *index, const nf_roots *roots, const atomic_bool *cancelled);
