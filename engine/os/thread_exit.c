#include "os/thread.h"

#include <stdatomic.h>

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): it is set to one value only.
static void (*_Atomic exit_hook)(void);

void nf_thread_set_exit_hook(void (*hook)(void))
{
    exit_hook = hook;
}

void nf_thread_run_exit_hook(void)
{
    void (*hook)(void) = exit_hook;
    if (hook) {
        hook();
    }
}
