// Turns effort into a rating. A chart is cut into sections of about a second, and a section's
// *strain* is its effort a second. The rating is a mean of the strains, weighted to the hardest.
#pragma once
#include "rating/difficulty.h"
#include "rating/rows.h"

// `rows` are the chart's, with their patterns found. `weights` are as in rating/weights.h.
nf_rating nf_rate_rows(const nf_chart *chart, const nf_note_rows *rows, double rate,
                       const double *weights);
