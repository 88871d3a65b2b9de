// A journal is kept under its chart's path, so moving the chart leaves it an orphan.
#pragma once
#include "store/editor/autosave.h"

// Moves to `autosave`, unless that has a journal, one whose file is gone and had this `disk_hash`.
// An import that was never saved has a hash of 0, and is known by the chart that its journal starts
// from, which is in `autosave->unwritten`. `path` is where the work is now to be saved.
bool nf_adopt_orphaned_journal(const nf_autosave *autosave, const char *path, uint64_t disk_hash,
                               nf_problems *problems);
