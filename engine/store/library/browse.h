// A catalog as a list: searched, filtered, sorted and grouped. The charts are sorted only when the
// order changes; a keystroke is one pass over them, in which each song takes the place of its
// first chart that matches.
#pragma once
#include "store/library/catalog.h"

typedef enum nf_order {
    NF_BY_TITLE,
    NF_BY_ARTIST,
    NF_BY_RATING,
    NF_BY_LENGTH,
    NF_BY_BPM,
    NF_BY_NEWEST,
    NF_ORDERS
} nf_order;

// From `low` up to but not including `high`. Zeroed, it contains every value.
typedef struct nf_range {
    double low, high;
} nf_range;

// Zeroed matches all.
typedef struct nf_query {
    const char *text; // Each of its words must be somewhere in a chart's fields.
    int keys;
    nf_range rating, seconds;
    bool favourites_only;
    nf_order order;
    bool by_pack;
} nf_query;

typedef struct nf_browse_row {
    int chart;       // The song's first matching chart.
    bool is_heading; // It stands for that chart's pack.
} nf_browse_row;

// Zeroed is ready. It serves one catalog; free it before going on to another.
typedef struct nf_browse {
    NF_ARRAY(nf_browse_row) rows;
    bool *matches; // For each chart.
    int song_count, chart_count;
    // The rest is private.
    int *sorted;
    bool *listed;
    nf_order order;
    bool by_pack;
} nf_browse;

void nf_browse_run(nf_browse *browse, const nf_catalog *catalog, const nf_query *query);
void nf_browse_free(nf_browse *browse);
