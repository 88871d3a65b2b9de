// An index of stretches of the scroll axis, which finds those that reach into a window at a cost
// that follows how many do. S(t) may reverse and a hold may be any length, so a plain search by
// time would not do. It is an interval tree laid over an array sorted by `low`: each range's
// middle item is its root.
#pragma once
#include "base/array.h"

typedef struct nf_span {
    double low, high;
    int64_t end_us; // When it is over.
    uint32_t id;
    bool reversed; // It starts at `high`.
    // Filled by nf_spans_index: the greatest `high` and `end_us` of this subtree.
    double reach;
    int64_t latest_us;
} nf_span;

typedef NF_ARRAY(nf_span) nf_spans;

void nf_spans_add(nf_spans *spans, double start, double end, int64_t end_us, uint32_t id);
void nf_spans_index(nf_spans *spans);

typedef struct nf_span_query {
    double low, high; // Touching counts.
    int64_t since_us; // Spans that were over before this are left out.
    bool (*visit)(void *context, const nf_span *span); // Returns false to end the search.
    void *context;
} nf_span_query;

// Visits in order of `low`.
void nf_spans_find(const nf_spans *spans, const nf_span_query *query);
