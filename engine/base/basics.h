// Macros and time units that every file uses.
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NF_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define NF_MIN(a, b) ((a) < (b) ? (a) : (b))
#define NF_MAX(a, b) ((a) > (b) ? (a) : (b))
#define NF_CLAMP(value, low, high) NF_MIN(NF_MAX(value, low), high)
#define NF_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#if defined(__clang__)
#define NF_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#elif defined(__GNUC__) // To GCC, plain `printf` means the dialect of the target's own C library.
#define NF_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define NF_PRINTF(format_at, first_at)
#endif

// Time is kept in whole microseconds.
#define NF_MS INT64_C(1000)
#define NF_SECOND INT64_C(1000000)
// Later than any real time, with room left to add a window to it or to negate it.
#define NF_FOREVER (INT64_MAX / 4)

// Saturates, so that an extreme number in a file can be range-checked after it is converted.
static inline int64_t nf_us(double seconds)
{
    return llround(fmax(-1e12, fmin(seconds, 1e12)) * 1e6);
}

static inline double nf_seconds(int64_t us)
{
    return (double)us / 1e6;
}
