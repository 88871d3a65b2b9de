// Token buckets, one for each key, in a table of fixed size. Any thread may use it.
#pragma once
#include "os/thread.h"

enum { NF_RATE_SLOTS = 16384 };

// Set the first four, and zero the rest.
typedef struct nf_rate_limit {
    double burst, per_second;
    uint64_t secret; // So that nobody can choose a key that shares another's slot.
    nf_mutex lock;
    int64_t full_at_us[NF_RATE_SLOTS]; // When each bucket will have filled again.
} nf_rate_limit;

// Takes `cost` from the key's bucket, if that much is in it.
bool nf_rate_limit_take(nf_rate_limit *limit, const char *key, double cost, int64_t now_us);
