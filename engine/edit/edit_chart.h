// Applies each kind of edit to one chart. The undo history is in edit.h.
#pragma once
#include "edit/edit.h"

// Each returns NULL, or what is wrong.

// Fills in `removed` with the whole of each note. On failure the chart is as it was.
const char *nf_chart_swap_notes(nf_chart *chart, nf_notes *removed, nf_notes *added);
// A header is a chart without its notes.
const char *nf_chart_edit_header(nf_chart *header, const nf_edit *edit);
const char *nf_chart_validate(const nf_chart *chart);

nf_chart nf_chart_copy_header(const nf_chart *chart);
void nf_chart_swap_header(nf_chart *chart, nf_chart *header);
// Whether the property that `edit` changes is song-wide and the same in both charts.
bool nf_charts_share(const nf_chart *a, const nf_chart *b, const nf_edit *edit);
