// A file's unknown keys belong to the entry at some beat or second. This keeps them with their
// entries when an edit gives those other beats.
#pragma once
#include "chart/chart.h"

// `chart` is a copy of `old` whose entries have moved, and are not yet sorted again. The keys of
// the timing's own entries stay where they are.
void nf_chart_move_extras(const nf_chart *old, nf_chart *chart);
