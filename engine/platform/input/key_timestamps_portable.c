// The game waits for events between frames, so "when it was seen" is late only while it draws.
#include "platform/input/key_timestamps.h"

nf_key_clock *nf_key_clock_open(SDL_Window *window)
{
    (void)window;
    return NULL;
}

void nf_key_clock_close(nf_key_clock *clock)
{
    (void)clock;
}

const char *nf_key_clock_source(const nf_key_clock *clock)
{
    (void)clock;
    return NF_KEYS_BY_ARRIVAL;
}

int64_t nf_key_clock_stamp(nf_key_clock *clock, const SDL_Event *event, int64_t seen_us)
{
    (void)clock;
    (void)event;
    return seen_us;
}
