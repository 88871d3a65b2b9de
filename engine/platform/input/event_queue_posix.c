#include "platform/input/event_queue.h"

#include "os/clock.h"

// SDL waits in whole milliseconds, so the last fraction is a separate sleep, for even frames.
bool nf_event_queue_wait(int64_t until_us, SDL_Event *event)
{
    int64_t whole_ms = (until_us - nf_wall_us()) / NF_MS;
    if (whole_ms > 0 && SDL_WaitEventTimeout(event, (int)whole_ms)) {
        return true;
    }
    nf_sleep_until(until_us);
    SDL_PumpEvents();
    return SDL_PeepEvents(event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;
}

void nf_event_queue_push(SDL_threadID waiter, SDL_Event *event)
{
    (void)waiter; // SDL wakes it.
    SDL_PushEvent(event);
}
