// The system's monotonic clock: the one "wall time" that audio and input are both stamped with.
#pragma once
#include "base/basics.h"

int64_t nf_wall_us(void);
void nf_sleep_until(int64_t wall_us);
void nf_sleep(int64_t us);
