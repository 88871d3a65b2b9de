// The game waits for events between frames, so "when it was seen" is late only while it draws.
#include "platform/input/key_timestamps.h"

nf_key_timestamps *nf_key_timestamps_open(SDL_Window *window)
{
    (void)window;
    return NULL;
}

void nf_key_timestamps_close(nf_key_timestamps *timestamps)
{
    (void)timestamps;
}

const char *nf_key_timestamps_source(const nf_key_timestamps *timestamps)
{
    (void)timestamps;
    return NF_KEYS_BY_ARRIVAL;
}

int64_t nf_key_timestamps_get(nf_key_timestamps *timestamps, const SDL_Event *event,
                              int64_t seen_us)
{
    (void)timestamps;
    (void)event;
    return seen_us;
}
