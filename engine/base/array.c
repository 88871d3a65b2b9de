#include "base/array.h"

#include <string.h>

void *nf_array_grow(void *items, size_t *capacity, size_t wanted, size_t size)
{
    if (items && wanted <= *capacity) {
        return items;
    }
    *capacity = NF_MAX(wanted, *capacity * 2);
    return nf_resize(items, *capacity, size);
}

void *nf_array_copy(const void *items, size_t count, size_t size)
{
    return count ? memcpy(nf_resize(NULL, count, size), items, count * size) : NULL;
}

typedef struct sorter {
    size_t size;
    nf_comparison *compare;
    char *scratch; // Room for half of the items.
} sorter;

static void merge_sort(const sorter *s, char *items, size_t count)
{
    if (count < 2) {
        return;
    }
    size_t half = count / 2;
    char *right = items + half * s->size;
    merge_sort(s, items, half);
    merge_sort(s, right, count - half);
    if (s->compare(right - s->size, right) <= 0) {
        return;
    }
    char *left = memcpy(s->scratch, items, half * s->size);
    const char *left_end = left + half * s->size;
    const char *right_end = items + count * s->size;
    for (char *out = items; left < left_end; out += s->size) {
        char **from = right < right_end && s->compare(left, right) > 0 ? &right : &left;
        memcpy(out, *from, s->size);
        *from += s->size;
    }
}

static bool is_sorted(const char *items, size_t count, size_t size, nf_comparison *compare)
{
    for (size_t i = 1; i < count; i++, items += size) {
        if (compare(items, items + size) > 0) {
            return false;
        }
    }
    return true;
}

void nf_sort(void *items, size_t count, size_t size, nf_comparison *compare)
{
    if (is_sorted(items, count, size, compare)) {
        return;
    }
    sorter s = {size, compare, nf_resize(NULL, count / 2, size)};
    merge_sort(&s, items, count);
    free(s.scratch);
}

size_t nf_upper_bound(const void *items, size_t count, size_t size, const void *key,
                      nf_comparison *compare)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (compare((const char *)items + middle * size, key) <= 0) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}
