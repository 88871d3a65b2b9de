#include "chart/interval_tree.h"

void nf_interval_tree_add(nf_interval_tree *tree, double start, double end, int64_t end_us,
                          uint32_t id)
{
    NF_PUSH(*tree, (nf_interval){.low = fmin(start, end),
                                 .high = fmax(start, end),
                                 .end_us = end_us,
                                 .id = id,
                                 .reversed = end < start});
}

static int by_low(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_interval *)a)->low, ((const nf_interval *)b)->low);
}

static const nf_interval *index_subtree(nf_interval *items, size_t count)
{
    if (count == 0) {
        return NULL;
    }
    nf_interval *root = items + count / 2;
    const nf_interval *children[] = {index_subtree(items, count / 2),
                                     index_subtree(root + 1, count - count / 2 - 1)};
    root->max_high = root->high;
    root->max_end_us = root->end_us;
    for (size_t i = 0; i < NF_COUNT(children); i++) {
        if (children[i]) {
            root->max_high = fmax(root->max_high, children[i]->max_high);
            root->max_end_us = NF_MAX(root->max_end_us, children[i]->max_end_us);
        }
    }
    return root;
}

void nf_interval_tree_index(nf_interval_tree *tree)
{
    NF_SORT(*tree, by_low);
    index_subtree(tree->items, tree->count);
}

// Returns whether the search should go on to the right.
static bool search(const nf_interval *items, size_t count, const nf_interval_query *query)
{
    if (count == 0) {
        return true;
    }
    const nf_interval *root = items + count / 2;
    if (root->max_high < query->low || root->max_end_us < query->since_us) {
        return true;
    }
    if (!search(items, count / 2, query) || root->low > query->high) {
        return false;
    }
    bool wanted = root->high >= query->low && root->end_us >= query->since_us;
    return (!wanted || query->visit(query->context, root)) &&
           search(root + 1, count - count / 2 - 1, query);
}

void nf_interval_tree_find(const nf_interval_tree *tree, const nf_interval_query *query)
{
    search(tree->items, tree->count, query);
}
