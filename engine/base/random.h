// SplitMix64: the same seed gives the same numbers on every machine, as replays need.
#pragma once
#include "base/basics.h"

typedef struct nf_random {
    uint64_t state; // Start it at the seed.
} nf_random;

static inline uint64_t nf_random_next(nf_random *random)
{
    uint64_t z = random->state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ (z >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94D049BB133111EB);
    return z ^ (z >> 31);
}

// Both ends included.
static inline int64_t nf_random_between(nf_random *random, int64_t low, int64_t high)
{
    return low + (int64_t)(nf_random_next(random) % (uint64_t)(high - low + 1));
}
