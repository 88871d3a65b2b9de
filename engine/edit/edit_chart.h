// Applies each kind of edit to one chart. The undo history is in edit.h.
#pragma once
#include "edit/edit.h"

// Each returns NULL, or what is wrong.

// Fills in `removed` with the whole of each note. On failure the chart is as it was.
const char *nf_chart_swap_notes(nf_chart *chart, nf_notes *removed, nf_notes *added);
// A header is a chart without its notes.
const char *nf_chart_edit_header(nf_chart *header, const nf_edit *edit);
const char *nf_chart_validate(const nf_chart *chart);

// Calls `visit` for everything in the chart that has a time. For what has no length, `from` and
// `until` are the same moment.
typedef void nf_span_visitor(const void *context, nf_moment *from, nf_moment *until);
void nf_chart_visit_spans(nf_chart *chart, nf_span_visitor *visit, const void *context);
// Gives all that is placed by beat its time, after the timing has changed.
void nf_chart_retime(nf_chart *chart);

#define NF_TOO_FAR "a chart cannot reach past 24 hours"
bool nf_moment_is_in_range(nf_moment moment);

nf_chart nf_chart_copy_header(const nf_chart *chart);
void nf_chart_swap_header(nf_chart *chart, nf_chart *header);
// Whether the property that `edit` changes is song-wide and the same in both charts.
bool nf_charts_share(const nf_chart *a, const nf_chart *b, const nf_edit *edit);
