// What each kind of edit does to one chart, with no thought of history.
#pragma once
#include "edit/edit.h"

// Each returns NULL, or what is wrong.

// Fills in `removed` with the whole of each note. On failure the chart is as it was.
const char *nf_chart_swap_notes(nf_chart *chart, nf_notes *removed, nf_notes *added);
// A head is a chart without its notes.
const char *nf_chart_edit_header(nf_chart *head, const nf_edit *edit);
const char *nf_chart_validate(const nf_chart *chart);

nf_chart nf_chart_copy_header(const nf_chart *chart); // A copy.
void nf_chart_swap_header(nf_chart *chart, nf_chart *head);
bool nf_charts_share(const nf_chart *a, const nf_chart *b, const nf_edit *edit);
