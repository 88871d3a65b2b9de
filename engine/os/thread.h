// Threads, locks and wake-ups.
#pragma once
#include "base/basics.h"

typedef struct nf_thread nf_thread;

nf_thread *nf_thread_start(void (*run)(void *context), void *context);
void nf_thread_join(nf_thread *thread); // Waits for it and frees it. Accepts NULL.
// Frees it without waiting, for a thread that is stuck in a library or a driver.
void nf_thread_detach(nf_thread *thread);
// SDL keeps an error message for each thread, and frees it only in those that it started. So
// whatever starts a part of SDL sets its clean-up here, and each of our threads runs that as it
// ends.
void nf_thread_set_exit_hook(void (*hook)(void));
void nf_thread_run_exit_hook(void);
// Asks for real-time priority for the calling thread. Most systems refuse most users.
bool nf_thread_set_realtime(void);
// Lowers the priority of the calling thread, and of those that it starts.
void nf_thread_set_low_priority(void);
// Lower still: any other thread that wakes takes its core at once. It can starve.
void nf_thread_set_idle_priority(void);

#ifdef _WIN32
typedef void *nf_mutex; // An SRWLOCK, without <windows.h>.
#define NF_MUTEX_INIT NULL
#else
#include <pthread.h>
typedef pthread_mutex_t nf_mutex;
#define NF_MUTEX_INIT PTHREAD_MUTEX_INITIALIZER
#endif

void nf_mutex_lock(nf_mutex *mutex);
void nf_mutex_unlock(nf_mutex *mutex);

// Wakes one sleeping worker. A signal that comes before the wait is not lost.
typedef struct nf_wakeup nf_wakeup;

nf_wakeup *nf_wakeup_create(void);
void nf_wakeup_destroy(nf_wakeup *wakeup);
void nf_wakeup_signal(nf_wakeup *wakeup);
void nf_wakeup_wait(nf_wakeup *wakeup, int64_t at_most_us);
