// An index of stretches of the scroll axis, which finds those that reach into a window at a cost
// that follows how many do. S(t) may reverse and a hold may be any length, so a plain search by
// time would not do. It is an interval tree laid over an array sorted by `low`: each range's
// middle item is its root.
#pragma once
#include "base/array.h"

typedef struct nf_interval {
    double low, high;
    int64_t end_us; // When it is over.
    uint32_t id;
    bool reversed; // It starts at `high`.
    // Filled by nf_interval_tree_index: the greatest `high` and `end_us` of this subtree.
    double reach;
    int64_t latest_us;
} nf_interval;

typedef NF_ARRAY(nf_interval) nf_interval_tree;

void nf_interval_tree_add(nf_interval_tree *spans, double start, double end, int64_t end_us,
                          uint32_t id);
void nf_interval_tree_index(nf_interval_tree *spans);

typedef struct nf_interval_query {
    double low, high; // Touching counts.
    int64_t since_us; // Spans that were over before this are left out.
    bool (*visit)(void *context, const nf_interval *span); // Returns false to end the search.
    void *context;
} nf_interval_query;

// Visits in order of `low`.
void nf_interval_tree_find(const nf_interval_tree *spans, const nf_interval_query *query);
