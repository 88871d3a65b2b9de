#include "os/parallel.h"

#include "os/thread.h"

#include <stdatomic.h>

enum { MAX_THREADS = 8 }; // Past this the disk is the limit.

typedef struct shared_loop {
    atomic_size_t next;
    size_t count;
    void (*job)(void *context, size_t index);
    void *context;
} shared_loop;

static void work(void *shared)
{
    shared_loop *loop = shared;
    for (size_t index; (index = loop->next++) < loop->count;) {
        loop->job(loop->context, index);
    }
}

void nf_parallel(size_t count, int threads, void (*job)(void *context, size_t index), void *context)
{
    shared_loop loop = {0, count, job, context};
    nf_thread *others[MAX_THREADS] = {0};
    for (int i = 1; i < NF_MIN(threads, MAX_THREADS) && (size_t)i < count; i++) {
        others[i] = nf_thread_start(work, &loop);
    }
    work(&loop);
    for (int i = 1; i < MAX_THREADS; i++) {
        nf_thread_join(others[i]);
    }
}
