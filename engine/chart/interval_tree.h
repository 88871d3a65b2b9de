// An interval tree: finds the intervals that overlap a window, in time proportional to their
// number. Scrolling may reverse and a hold may be any length, so a binary search by time cannot
// find the visible notes. The tree is an array sorted by `low`, where each range's middle item is
// its root.
#pragma once
#include "base/array.h"

typedef struct nf_interval {
    double low, high;
    int64_t end_us; // The song time at which it ends.
    uint32_t id;
    bool reversed; // It starts at `high`.
    // Filled by nf_interval_tree_index: the greatest `high` and `end_us` of this subtree.
    double max_high;
    int64_t max_end_us;
} nf_interval;

typedef NF_ARRAY(nf_interval) nf_interval_tree;

void nf_interval_tree_add(nf_interval_tree *tree, double start, double end, int64_t end_us,
                          uint32_t id);
void nf_interval_tree_index(nf_interval_tree *tree);

typedef struct nf_interval_query {
    double low, high; // Touching counts.
    int64_t since_us; // Intervals that ended before this are skipped.
    bool (*visit)(void *context, const nf_interval *interval); // Returns false to end the search.
    void *context;
} nf_interval_query;

// Visits in order of `low`.
void nf_interval_tree_find(const nf_interval_tree *tree, const nf_interval_query *query);
