// Memory and files for a batch tool, which has nothing to save and so exits when memory runs out.
#pragma once
#include <stdbool.h>
#include <stddef.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Zeroed, and never NULL.
void *allocate(size_t count, size_t size);

// Makes room for one more item in an array of `count`, which only this function has allocated.
void *grow(void *items, int count, size_t size);

// The whole file and a final NUL, for the caller to free. NULL with errno set on failure.
char *read_file(const char *path, size_t *size);

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}
