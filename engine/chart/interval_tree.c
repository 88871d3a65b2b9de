#include "chart/interval_tree.h"

void nf_spans_add(nf_spans *spans, double start, double end, int64_t end_us, uint32_t id)
{
    NF_PUSH(*spans, (nf_span){.low = fmin(start, end),
                              .high = fmax(start, end),
                              .end_us = end_us,
                              .id = id,
                              .reversed = end < start});
}

static int by_low(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_span *)a)->low, ((const nf_span *)b)->low);
}

static const nf_span *index_subtree(nf_span *items, size_t count)
{
    if (count == 0) {
        return NULL;
    }
    nf_span *root = items + count / 2;
    const nf_span *children[] = {index_subtree(items, count / 2),
                                 index_subtree(root + 1, count - count / 2 - 1)};
    root->reach = root->high;
    root->latest_us = root->end_us;
    for (size_t i = 0; i < NF_COUNT(children); i++) {
        if (children[i]) {
            root->reach = fmax(root->reach, children[i]->reach);
            root->latest_us = NF_MAX(root->latest_us, children[i]->latest_us);
        }
    }
    return root;
}

void nf_spans_index(nf_spans *spans)
{
    NF_SORT(*spans, by_low);
    index_subtree(spans->items, spans->count);
}

// Returns whether the search should go on to the right.
static bool search(const nf_span *items, size_t count, const nf_span_query *query)
{
    if (count == 0) {
        return true;
    }
    const nf_span *root = items + count / 2;
    if (root->reach < query->low || root->latest_us < query->since_us) {
        return true;
    }
    if (!search(items, count / 2, query) || root->low > query->high) {
        return false;
    }
    bool wanted = root->high >= query->low && root->end_us >= query->since_us;
    return (!wanted || query->visit(query->context, root)) &&
           search(root + 1, count - count / 2 - 1, query);
}

void nf_spans_find(const nf_spans *spans, const nf_span_query *query)
{
    search(spans->items, spans->count, query);
}
