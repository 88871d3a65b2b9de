// Drafts a song's difficulties, and names them.
#pragma once
#include "analysis/onsets.h"
#include "chart/chart.h"

// Each adds copies of `blank`, a chart with a tempo and no notes, to `song`. They add none if the
// music has nothing to put notes on.
//
// Easy, Normal, Hard and Expert, in that order, each with more notes than the one before. Scripts
// rely on that, so there are all four or none.
void nf_draft_levels(const nf_onsets *onsets, const nf_chart *blank, nf_song *song);
// One chart, as near to `rating` as the music allows, with the name of the nearest level.
void nf_draft_level(const nf_onsets *onsets, const nf_chart *blank, double rating, nf_song *song);

bool nf_draft_is_near(const nf_chart *draft, double rating); // Within a tenth of it, or 0.2.
