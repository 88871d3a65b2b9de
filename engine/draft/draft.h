// Drafts notes from music. It follows the chart's own timing and number of keys. It reads no file
// and shares no state, so any thread may call it, and the same input always gives the same notes.
#pragma once
#include "analysis/onsets.h"
#include "chart/chart.h"

// Notes that start at or after `from_us` and before `until_us`, at about `rating` on the scale of
// rating/difficulty.h. They are sorted, are placed in beats, and end before `until_us`. They are to
// replace the chart's notes that start in the passage; its other notes, which must be sorted, are
// never overlapped. There are none if the chart has no tempo or the passage is silent. The caller
// frees the items.
nf_notes nf_draft_passage(const nf_onsets *onsets, const nf_chart *chart, int64_t from_us,
                          int64_t until_us, double rating);
