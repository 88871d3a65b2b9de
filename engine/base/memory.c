#include "base/memory.h"

#include <stdio.h>

_Noreturn void nf_out_of_memory(void)
{
    fputs("notefall: error: out of memory\n", stderr);
    fflush(stderr);
    _Exit(1);
}

void *nf_alloc(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size);
    if (!block) {
        nf_out_of_memory();
    }
    return block;
}

void *nf_resize(void *block, size_t count, size_t size)
{
    void *moved = count <= SIZE_MAX / size ? realloc(block, (count ? count : 1) * size) : NULL;
    if (!moved) {
        nf_out_of_memory();
    }
    return moved;
}
