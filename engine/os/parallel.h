// A parallel for loop. Its threads last only as long as the call.
#pragma once
#include "base/basics.h"

int nf_processor_count(void);

// Calls job(context, i) for each i below `count`, in any order, on up to `threads` threads of
// which the caller's is one.
void nf_parallel(size_t count, int threads, void (*job)(void *context, size_t index),
                 void *context);
