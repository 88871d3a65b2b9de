// Waiting for less than a tick of the scheduler, which is 15.6 ms unless some program asks for
// less.
#pragma once
#include <stdint.h>
#include <windows.h>

// A timer that is signalled after that long, for any of the wait functions. The caller closes it.
HANDLE nf_timer_start(int64_t us);
// A reading of the performance counter on the scale of nf_wall_us.
int64_t nf_counter_to_us(int64_t ticks);
