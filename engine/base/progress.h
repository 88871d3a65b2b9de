// Progress and cancellation, shared between a long job and the thread that waits for it. Zeroed is
// ready.
#pragma once
#include "base/basics.h"

#include <stdatomic.h>

typedef struct nf_progress {
    atomic_size_t done, total;
    atomic_bool cancelled;
} nf_progress;

static inline float nf_progress_fraction(const nf_progress *progress)
{
    size_t total = progress->total;
    return total ? fminf(1, (float)progress->done / (float)total) : 0;
}
