// A link that delays, loses and cuts IP packets, in a network namespace of this process's own. It
// needs root. Whatever listens on BAD_LINK_HOST is reached across it as 10.77.0.N, for any N
// from 2.
#pragma once
#include "os/thread.h"

#include <stdatomic.h>

#define BAD_LINK_HOST "10.77.0.1"

// Set the first two, and zero the rest.
typedef struct bad_link {
    int64_t delay_us; // Each way.
    int loss_percent; // Likewise.
    atomic_int cut;   // The N whose packets are all lost, or 0.
    atomic_int passed, lost;
    atomic_bool is_stopping;
    int device;
    nf_thread *thread;
} bad_link;

bool bad_link_start(bad_link *link); // False if the system does not allow it.
void bad_link_stop(bad_link *link);
