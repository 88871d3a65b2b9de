#include "base.h"

#include <stdio.h>
#include <stdlib.h>

static void *or_exit(void *memory)
{
    if (!memory) {
        fputs("notefall-synth: error: out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size));
}

void *grow(void *items, int count, size_t size)
{
    // The capacity is always the next power of two, so it need not be stored.
    bool full = (count & (count - 1)) == 0;
    return full ? or_exit(realloc(items, (size_t)max_int(1, 2 * count) * size)) : items;
}

char *read_file(const char *path, size_t *size)
{
    enum { BLOCK = 4096 };
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    char *bytes = NULL;
    *size = 0;
    for (size_t got = BLOCK; got == BLOCK; *size += got) {
        bytes = grow(bytes, (int)(*size / BLOCK), BLOCK);
        got = fread(bytes + *size, 1, BLOCK, file);
    }
    bytes[*size] = '\0';
    if (ferror(file)) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}
