// NOLINTBEGIN(bugprone-reserved-identifier): the allocator's own names.
#include "support/allocations.h"

static size_t *counter(void)
{
    static _Thread_local size_t count;
    return &count;
}

size_t allocations_so_far(void)
{
    return *counter();
}

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)

void __sanitizer_malloc_hook(const volatile void *block, size_t size);
void __sanitizer_malloc_hook(const volatile void *block, size_t size)
{
    (void)block;
    (void)size;
    ++*counter();
}

#else

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void *realloc(void *block, size_t size);

void *malloc(size_t size)
{
    ++*counter();
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    ++*counter();
    return __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    ++*counter();
    return __libc_realloc(block, size);
}

#endif
// NOLINTEND(bugprone-reserved-identifier)
