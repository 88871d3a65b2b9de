// Ctrl+C and requests to terminate, for a command that must tidy up before it ends.
#pragma once
#include <stdatomic.h>

// From now on they set `flag` instead of ending the process. NULL restores the usual behaviour.
void nf_catch_interrupts(atomic_bool *flag);
