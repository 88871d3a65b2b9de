#include "os/clock.h"

#include "base/memory.h"
#include "os/win32/timer.h"

#include <time.h>

enum { HIGH_RESOLUTION_TIMER = 2, TIMER_TICKS_PER_US = 10 };

int64_t nf_counter_to_us(int64_t ticks)
{
    LARGE_INTEGER frequency;
    QueryPerformanceFrequency(&frequency);
    const int64_t hz = frequency.QuadPart;
    return ticks / hz * NF_SECOND + ticks % hz * NF_SECOND / hz;
}

int64_t nf_wall_us(void)
{
    LARGE_INTEGER now;
    QueryPerformanceCounter(&now);
    return nf_counter_to_us(now.QuadPart);
}

HANDLE nf_timer_start(int64_t us)
{
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    timer = timer ? timer : CreateWaitableTimerW(NULL, FALSE, NULL); // Before Windows 10 1803.
    if (!timer) {
        nf_out_of_memory();
    }
    const int64_t limited_us = NF_CLAMP(us, 1, INT64_MAX / TIMER_TICKS_PER_US);
    const LARGE_INTEGER from_now = {.QuadPart = -limited_us * TIMER_TICKS_PER_US};
    SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE);
    return timer;
}

void nf_sleep_until(int64_t wall_us)
{
    for (int64_t left_us; (left_us = wall_us - nf_wall_us()) > 0;) {
        HANDLE timer = nf_timer_start(left_us);
        WaitForSingleObject(timer, INFINITE);
        CloseHandle(timer);
    }
}

void nf_sleep(int64_t us)
{
    nf_sleep_until(nf_wall_us() + us);
}

int64_t nf_unix_time(void)
{
    return time(NULL);
}

nf_short_text nf_format_date(int64_t unix_time)
{
    nf_short_text out = {"?"};
    const struct tm *local = localtime(&(time_t){unix_time}); // Each thread has its own here.
    if (local) {
        strftime(out.text, sizeof out.text, "%Y-%m-%d %H:%M", local);
    }
    return out;
}
