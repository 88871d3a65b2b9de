#include "os/thread.h"

#include "base/memory.h"
#include "os/parallel.h"
#include "os/win32/timer.h"

#include <process.h>

enum { STACK_BYTES = 8 << 20 }; // As on Linux. It is only reserved.

struct nf_thread {
    HANDLE handle;
};

typedef struct thread_start {
    void (*run)(void *context);
    void *context;
    bool has_low_priority;
} thread_start;

static unsigned __stdcall run_thread(void *owned)
{
    thread_start start = *(thread_start *)owned;
    free(owned);
    if (start.has_low_priority) {
        nf_thread_set_low_priority();
    }
    start.run(start.context);
    nf_thread_run_exit_hook();
    return 0;
}

nf_thread *nf_thread_start(void (*run)(void *context), void *context)
{
    nf_thread *thread = NF_NEW(nf_thread);
    thread_start *start = NF_NEW(thread_start);
    *start = (thread_start){run, context,
                            GetThreadPriority(GetCurrentThread()) < THREAD_PRIORITY_NORMAL};
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    thread->handle = (HANDLE)_beginthreadex(NULL, STACK_BYTES, run_thread, start,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!thread->handle) {
        nf_out_of_memory();
    }
    return thread;
}

void nf_thread_join(nf_thread *thread)
{
    if (thread) {
        WaitForSingleObject(thread->handle, INFINITE);
        nf_thread_detach(thread);
    }
}

void nf_thread_detach(nf_thread *thread)
{
    CloseHandle(thread->handle);
    free(thread);
}

bool nf_thread_set_realtime(void)
{
    return SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL);
}

void nf_thread_set_low_priority(void)
{
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST);
}

int nf_processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)NF_MAX(system.dwNumberOfProcessors, 1);
}

_Static_assert(sizeof(nf_mutex) == sizeof(SRWLOCK), "a mutex holds an SRWLOCK");

void nf_thread_set_idle_priority(void)
{
    nf_thread_set_low_priority(); // Here any higher priority takes the core at once.
}

void nf_mutex_lock(nf_mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void nf_mutex_unlock(nf_mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

struct nf_wakeup {
    HANDLE event; // It resets as it wakes its waiter.
};

nf_wakeup *nf_wakeup_create(void)
{
    nf_wakeup *wakeup = NF_NEW(nf_wakeup);
    wakeup->event = CreateEventW(NULL, FALSE, FALSE, NULL);
    if (!wakeup->event) {
        nf_out_of_memory();
    }
    return wakeup;
}

void nf_wakeup_destroy(nf_wakeup *wakeup)
{
    CloseHandle(wakeup->event);
    free(wakeup);
}

void nf_wakeup_signal(nf_wakeup *wakeup)
{
    SetEvent(wakeup->event);
}

void nf_wakeup_wait(nf_wakeup *wakeup, int64_t at_most_us)
{
    HANDLE either[] = {wakeup->event, nf_timer_start(at_most_us)};
    WaitForMultipleObjects(NF_COUNT(either), either, FALSE, INFINITE);
    CloseHandle(either[1]);
}
