// Lists the sounds that begin on a song's grid, which are all that a draft may put notes on.
#pragma once
#include "analysis/beat.h"
#include "edit/autochart.h"

// `beat` must have a tempo. The caller frees the items.
nf_attacks nf_attacks_find(const nf_onsets *onsets, const nf_beat *beat);
