// Finds the attacks (note onsets) that lie on a song's beat grid. Generated charts put notes only
// on these.
#pragma once
#include "analysis/beat.h"
#include "edit/autochart.h"

// `beat` must have a tempo. The caller frees the items.
nf_attacks nf_attacks_find(const nf_onsets *onsets, const nf_beat *beat);
