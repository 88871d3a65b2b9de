// The system's monotonic clock: the one "wall time" that audio and input are both stamped with.
#pragma once
#include "base/number.h"

int64_t nf_wall_us(void);
void nf_sleep_until(int64_t wall_us);
void nf_sleep(int64_t us);

// The calendar, for scores.
int64_t nf_unix_time(void);
nf_short_text nf_format_date(int64_t unix_time); // "2031-05-17 21:04", in local time.
