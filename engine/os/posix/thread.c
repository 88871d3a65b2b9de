#include "os/thread.h"

#include "base/memory.h"
#include "os/clock.h"

#include <sched.h>
#include <sys/resource.h>

struct nf_thread {
    pthread_t id;
};

typedef struct errand {
    void (*run)(void *context);
    void *context;
} errand;

static void *run_errand(void *owned)
{
    errand job = *(errand *)owned;
    free(owned);
    job.run(job.context);
    return NULL;
}

nf_thread *nf_thread_start(void (*run)(void *context), void *context)
{
    nf_thread *thread = NF_NEW(nf_thread);
    errand *job = NF_NEW(errand);
    *job = (errand){run, context};
    if (pthread_create(&thread->id, NULL, run_errand, job) != 0) {
        nf_out_of_memory();
    }
    return thread;
}

void nf_thread_join(nf_thread *thread)
{
    if (thread) {
        pthread_join(thread->id, NULL);
        free(thread);
    }
}

void nf_thread_abandon(nf_thread *thread)
{
    pthread_detach(thread->id);
    free(thread);
}

bool nf_thread_make_urgent(void)
{
    // Low among real-time priorities: above every ordinary thread, and no higher than the sound
    // server's.
    struct sched_param parameters = {.sched_priority = 5};
    return pthread_setschedparam(pthread_self(), SCHED_RR, &parameters) == 0;
}

void nf_thread_make_patient(void)
{
#ifdef __linux__ // Elsewhere this would slow the whole process.
    setpriority(PRIO_PROCESS, 0, 15);
#endif
}

void nf_mutex_lock(nf_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void nf_mutex_unlock(nf_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

struct nf_bell {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
    bool rung;
};

nf_bell *nf_bell_create(void)
{
    nf_bell *bell = NF_NEW(nf_bell);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&bell->condition, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&bell->mutex, NULL);
    return bell;
}

void nf_bell_destroy(nf_bell *bell)
{
    pthread_cond_destroy(&bell->condition);
    pthread_mutex_destroy(&bell->mutex);
    free(bell);
}

void nf_bell_ring(nf_bell *bell)
{
    pthread_mutex_lock(&bell->mutex);
    bell->rung = true;
    pthread_cond_signal(&bell->condition);
    pthread_mutex_unlock(&bell->mutex);
}

void nf_bell_wait(nf_bell *bell, int64_t at_most_us)
{
    int64_t until_us = nf_wall_us() + at_most_us;
    struct timespec until = {until_us / NF_SECOND, until_us % NF_SECOND * 1000};
    pthread_mutex_lock(&bell->mutex);
    while (!bell->rung && pthread_cond_timedwait(&bell->condition, &bell->mutex, &until) == 0) {
    }
    bell->rung = false;
    pthread_mutex_unlock(&bell->mutex);
}
