#include "os/thread.h"

#include "base/memory.h"
#include "os/clock.h"
#include "os/parallel.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

struct nf_thread {
    pthread_t id;
};

typedef struct thread_start {
    void (*run)(void *context);
    void *context;
} thread_start;

static void *run_thread(void *owned)
{
    thread_start start = *(thread_start *)owned;
    free(owned);
    start.run(start.context);
    nf_thread_run_exit_hook();
    return NULL;
}

nf_thread *nf_thread_start(void (*run)(void *context), void *context)
{
    nf_thread *thread = NF_NEW(nf_thread);
    thread_start *start = NF_NEW(thread_start);
    *start = (thread_start){run, context};
    if (pthread_create(&thread->id, NULL, run_thread, start) != 0) {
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

void nf_thread_detach(nf_thread *thread)
{
    pthread_detach(thread->id);
    free(thread);
}

bool nf_thread_set_realtime(void)
{
    // Low among real-time priorities: above every ordinary thread, and no higher than the sound
    // server's.
    struct sched_param parameters = {.sched_priority = 5};
    return pthread_setschedparam(pthread_self(), SCHED_RR, &parameters) == 0;
}

void nf_thread_set_low_priority(void)
{
#ifdef __linux__ // Elsewhere this would slow the whole process.
    setpriority(PRIO_PROCESS, 0, 15);
#endif
}

void nf_thread_set_idle_priority(void)
{
#ifdef __linux__
    enum { IDLE_POLICY = 5 }; // SCHED_IDLE, which the headers name only under _GNU_SOURCE.
    pthread_setschedparam(pthread_self(), IDLE_POLICY, &(struct sched_param){0});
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

struct nf_wakeup {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
    bool is_signalled;
};

nf_wakeup *nf_wakeup_create(void)
{
    nf_wakeup *wakeup = NF_NEW(nf_wakeup);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&wakeup->condition, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&wakeup->mutex, NULL);
    return wakeup;
}

void nf_wakeup_destroy(nf_wakeup *wakeup)
{
    pthread_cond_destroy(&wakeup->condition);
    pthread_mutex_destroy(&wakeup->mutex);
    free(wakeup);
}

void nf_wakeup_signal(nf_wakeup *wakeup)
{
    pthread_mutex_lock(&wakeup->mutex);
    wakeup->is_signalled = true;
    pthread_cond_signal(&wakeup->condition);
    pthread_mutex_unlock(&wakeup->mutex);
}

void nf_wakeup_wait(nf_wakeup *wakeup, int64_t at_most_us)
{
    int64_t until_us = nf_wall_us() + at_most_us;
    struct timespec until = {until_us / NF_SECOND, until_us % NF_SECOND * 1000};
    pthread_mutex_lock(&wakeup->mutex);
    while (!wakeup->is_signalled &&
           pthread_cond_timedwait(&wakeup->condition, &wakeup->mutex, &until) == 0) {
    }
    wakeup->is_signalled = false;
    pthread_mutex_unlock(&wakeup->mutex);
}

int nf_processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return (int)NF_MAX(count, 1);
}
