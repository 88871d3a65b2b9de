// Edits to what lies along a chart beside its notes: scroll changes, zooms, kiai and bookmarks.
#pragma once
#include "edit/edit.h"

// Returns NULL, or what is wrong. It leaves the lists unsorted.
const char *nf_chart_edit_effects(nf_chart *header, const nf_edit *edit);

// The last of the chart's own scroll changes at or before this time, or NULL.
const nf_scroll_change *nf_chart_scroll_change_at(const nf_chart *chart, int64_t us);
double nf_chart_scroll_speed_at(const nf_chart *chart, int64_t us);
const nf_kiai *nf_chart_kiai_at(const nf_chart *chart, int64_t us); // Or NULL.
