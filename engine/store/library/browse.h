// A catalog as a list: searched, filtered, sorted and grouped. The charts are sorted only when the
// order changes; a keystroke is a pass over them, in which each song takes the place of its first
// chart that matches.
#pragma once
#include "base/number.h"
#include "store/library/search.h"

// Song select stores these by number, so none may move. The same holds for the next two.
typedef enum nf_order {
    NF_BY_TITLE,
    NF_BY_ARTIST,
    NF_BY_RATING,
    NF_BY_LENGTH,
    NF_BY_BPM,
    NF_BY_ADDED,
    NF_BY_PLAYED,
    NF_BY_GRADE,
    NF_BY_SKILL, // Plus an nf_skill.
    NF_ORDERS = NF_BY_SKILL + NF_SKILLS
} nf_order;

typedef enum nf_grouping {
    NF_NO_GROUPS,
    NF_GROUP_PACK,
    NF_GROUP_RATING,
    NF_GROUP_PATTERN,
    NF_GROUP_GRADE,
    NF_GROUP_LAMP,
    NF_GROUP_PLAYED,
    NF_GROUP_ADDED,
} nf_grouping;

typedef enum nf_subset {
    NF_ALL_CHARTS,
    NF_FAVOURITES,
    NF_UNPLAYED,
    NF_NOT_CLEARED,
    NF_PLAYED,
} nf_subset;

// From `low` up to but not including `high`. Zeroed, it contains every value.
typedef struct nf_range {
    double low, high;
} nf_range;

// Zeroed matches all.
typedef struct nf_query {
    const char *text;
    nf_search_context context; // A rate of 0 is 1.
    int keys;
    nf_range rating, seconds;
    nf_subset subset;
    nf_order order;
    nf_grouping grouping;
    bool row_per_chart;
} nf_query;

typedef struct nf_browse_row {
    int chart;           // The song's first matching chart in its group.
    bool is_heading;     // It stands for that chart's group.
    int charts, cleared; // In a heading's group, of those that match.
} nf_browse_row;

// Zeroed is ready. It serves one catalog.
typedef struct nf_browse {
    NF_ARRAY(nf_browse_row) rows;
    bool *matches; // For each chart.
    int song_count, chart_count;
    // The rest is private.
    struct nf_sorted_chart *sorted;
    int *groups;    // For each chart, the number of its group.
    int *listed_in; // For each song, the last group that it got a row in.
    bool is_sorted;
    nf_query sorted_by; // Its text is not kept.
} nf_browse;

void nf_browse_run(nf_browse *browse, const nf_catalog *catalog, const nf_query *given);
void nf_browse_records_changed(nf_browse *browse); // Call it before the next run.
void nf_browse_free(nf_browse *browse);

// Whether a chart of a row's song belongs to that row.
bool nf_browse_row_has(const nf_browse *browse, int row, int chart);

typedef struct nf_group {
    const char *pack; // Its name, if it is one; else NULL, and `label` is.
    nf_short_text label;
    int charts, cleared; // Of those that match.
} nf_group;

nf_group nf_browse_group(const nf_browse *browse, const nf_catalog *catalog, int heading_row);
