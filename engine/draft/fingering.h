// Gives a draft's rows their lanes. Each note is drawn by the odds that people would give its
// lanes, and a bar that repeats another takes that one's lanes, or their mirror image.
#pragma once
#include "draft/rhythm.h"

typedef struct nf_passage {
    int64_t from_us, until_us;
} nf_passage;

// The notes of the rows that start in the passage, sorted. They lead on from the chart's notes
// before it, and keep clear of those after it. Scratch lanes are left empty. A note for which no
// lane is free is left out. The caller frees the items.
nf_notes nf_finger_rows(const nf_music *music, const nf_draft_rows *rows, const nf_chart *chart,
                        nf_passage passage);
