#include "os/clock.h"

#include <errno.h>
#include <time.h>

int64_t nf_wall_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now); // The X server's clock too.
    return now.tv_sec * NF_SECOND + now.tv_nsec / 1000;
}

void nf_sleep_until(int64_t wall_us)
{
    struct timespec when = {wall_us / NF_SECOND, wall_us % NF_SECOND * 1000};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &when, NULL) == EINTR) {
    }
}

int64_t nf_unix_time(void)
{
    return time(NULL);
}

nf_short_text nf_format_date(int64_t unix_time)
{
    nf_short_text out = {"?"};
    struct tm local;
    if (localtime_r(&(time_t){unix_time}, &local)) {
        strftime(out.text, sizeof out.text, "%Y-%m-%d %H:%M", &local);
    }
    return out;
}

void nf_sleep(int64_t us)
{
    nf_sleep_until(nf_wall_us() + us);
}
