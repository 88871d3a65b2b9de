// SDL_WaitEventTimeout waits with SetTimer, which takes 10 ms at the least.
#include "platform/input/event_queue.h"

#include "os/clock.h"
#include "os/win32/timer.h"

enum { WAKE_UP = WM_APP }; // A message to the thread.

static bool take_event(SDL_Event *event)
{
    return SDL_PeepEvents(event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;
}

static void wait_for_message(int64_t at_most_us)
{
    HANDLE timer = nf_timer_start(at_most_us);
    MsgWaitForMultipleObjects(1, &timer, FALSE, INFINITE, QS_ALLINPUT);
    CloseHandle(timer);
    // With a video driver that has no window, SDL would leave these to pile up.
    for (MSG message; PeekMessageW(&message, NULL, WAKE_UP, WAKE_UP, PM_REMOVE);) {
        DispatchMessageW(&message);
    }
}

bool nf_event_queue_wait(int64_t until_us, SDL_Event *event)
{
    while (!take_event(event)) {
        SDL_PumpEvents();
        if (take_event(event)) {
            break;
        }
        const int64_t left_us = until_us - nf_wall_us();
        if (left_us <= 0) {
            return false;
        }
        wait_for_message(left_us);
    }
    return true;
}

void nf_event_queue_push(SDL_threadID waiter, SDL_Event *event)
{
    SDL_PushEvent(event);
    PostThreadMessageW(waiter, WAKE_UP, 0, 0);
}
