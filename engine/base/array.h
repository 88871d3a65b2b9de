// Growable arrays. A zeroed one is empty and ready; free(array.items) releases it.
// The macros evaluate their `array` argument more than once.
#pragma once
#include "base/memory.h"

#define NF_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

#define NF_RESERVE(array, wanted)                                                                  \
    ((array).items =                                                                               \
         nf_array_grow((array).items, &(array).capacity, (wanted), sizeof((array).items[0])))

#define NF_PUSH(array, ...)                                                                        \
    (NF_RESERVE(array, (array).count + 1), (array).items[(array).count] = (__VA_ARGS__),           \
     (void)(array).count++)

// Makes a deep copy of the items, after the array was copied by assignment.
#define NF_CLONE_ITEMS(array)                                                                      \
    ((array).capacity = (array).count,                                                             \
     (array).items = nf_array_copy((array).items, (array).count, sizeof((array).items[0])))

#define NF_LAST(array) ((array).items[(array).count - 1])

// NOLINTBEGIN(bugprone-macro-parentheses)
#define NF_EACH(type, item, array)                                                                 \
    for (type *item = (array).items; item && item < (array).items + (array).count; item++)
// NOLINTEND(bugprone-macro-parentheses)

// Stable, and linear on input that is already in order, as most charts are.
#define NF_SORT(array, compare)                                                                    \
    nf_sort((array).items, (array).count, sizeof((array).items[0]), compare)

typedef int nf_comparison(const void *a, const void *b);

void *nf_array_grow(void *items, size_t *capacity, size_t wanted, size_t size);
void *nf_array_copy(const void *items, size_t count, size_t size); // NULL for no items.
void nf_sort(void *items, size_t count, size_t size, nf_comparison *compare);

// How many items of a sorted array come at or before `key`, by compare(item, key) <= 0.
#define NF_UPPER_BOUND(array, key, compare)                                                        \
    nf_upper_bound((array).items, (array).count, sizeof((array).items[0]), key, compare)

size_t nf_upper_bound(const void *items, size_t count, size_t size, const void *key,
                      nf_comparison *compare);
