// The row of filters and orders above the song list.
#pragma once
#include "store/library/browse.h"
#include "ui/ui.h"

enum {
    NF_FILTER_KEYS,
    NF_FILTER_RATING,
    NF_FILTER_LENGTH,
    NF_FILTER_SHOW,
    NF_FILTER_SORT,
    NF_FILTER_GROUP,
    NF_FILTER_ROWS, // A row for each song, or for each chart.
    NF_FILTERS
};

// Zeroed filters nothing.
typedef struct nf_filters {
    int choices[NF_FILTERS];
    int focus; // The filter that the arrow keys change, from 1; 0 when they are the list's.
} nf_filters;

// Skips lane counts that the catalog does not have.
void nf_filters_step(nf_filters *filters, int filter, int direction, const nf_catalog *catalog);
// Leaves the sort order. Returns whether any filter was set.
bool nf_filters_clear(nf_filters *filters);
// Filters are kept from one launch to the next.
void nf_filters_save(const nf_filters *filters, nf_preferences *preferences);
nf_filters nf_filters_load(const nf_preferences *preferences);
nf_query nf_filters_query(const nf_filters *filters, const char *text);

// One line that names those that are set. It stands in for the row until that has the focus.
void nf_filters_draw_summary(const nf_filters *filters, nf_ui *ui, nf_rect area);
void nf_filters_draw(const nf_filters *filters, nf_ui *ui, nf_rect area, int action);
