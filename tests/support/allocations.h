// Counts heap allocations, for tests of code that must not allocate.
#pragma once
#include <stddef.h>

// How many times this thread has allocated, in our code or in any library's.
size_t allocations_so_far(void);
