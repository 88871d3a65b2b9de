// The system's monotonic clock: the one "wall time" that audio and input are both stamped with.
#pragma once
#include "base/number.h"

int64_t nf_wall_us(void);
void nf_sleep_until(int64_t wall_us);
void nf_sleep(int64_t us);

// The clock that the game's frame loop runs on. Zeroed, it is the system's. A manual one stands
// still until it is advanced, so that a test runs as fast as it can and repeats exactly.
typedef struct nf_clock {
    bool is_manual;
    int64_t manual_us;
} nf_clock;

static inline int64_t nf_clock_now(const nf_clock *clock)
{
    return clock->is_manual ? clock->manual_us : nf_wall_us();
}

// The calendar, for scores.
int64_t nf_unix_time(void);
nf_short_text nf_format_date(int64_t unix_time); // "2031-05-17 21:04", in local time.
