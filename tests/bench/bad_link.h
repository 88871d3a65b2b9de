// A link that delays IP packets by 200 ms each way and loses 5% of them, in a network namespace of
// this process's own. Whatever listens on BAD_LINK_HOST is reached across it as 10.77.0.N, for any
// N from 2.
#pragma once
#include "os/thread.h"

#include <stdatomic.h>

#define BAD_LINK_HOST "10.77.0.1"
#define BAD_LINK_CUT_ADDRESS "10.77.0.2"
enum { BAD_LINK_CUT_SECONDS = 10 };

typedef struct bad_link {
    atomic_int passed, lost;
    atomic_bool is_cut, is_stopping;
    int device;
    nf_thread *thread;
} bad_link;

bool bad_link_start(bad_link *link); // It needs root, and says so if it fails.
// Cuts off whoever calls BAD_LINK_CUT_ADDRESS, for a while in the middle of a match.
void bad_link_follow_match(bad_link *link, double second);
void bad_link_stop(bad_link *link);
