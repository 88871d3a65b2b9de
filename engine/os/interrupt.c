#include "os/interrupt.h"

#include <signal.h>
#include <stdbool.h>

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler has no context.
static atomic_bool *_Atomic interrupt_flag;

static void on_interrupt(int number)
{
    (void)number;
    atomic_bool *flag = interrupt_flag;
    if (flag) {
        *flag = true;
    }
}

void nf_catch_interrupts(atomic_bool *flag)
{
    interrupt_flag = flag;
    signal(SIGINT, flag ? on_interrupt : SIG_DFL);
    signal(SIGTERM, flag ? on_interrupt : SIG_DFL);
#ifndef _WIN32
    signal(SIGHUP, flag ? on_interrupt : SIG_DFL);
    signal(SIGXFSZ, flag ? SIG_IGN : SIG_DFL); // A limit on a file's size is then a failed write.
#endif
}
