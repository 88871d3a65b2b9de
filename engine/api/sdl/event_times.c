#include "api/sdl/event_times.h"

#include "base/memory.h"
#include "os/clock.h"
#include "os/thread.h"
#include "platform/input/key_timestamps.h"

#include <stdlib.h>

enum { KEYS_KEPT = 256 }; // Far more than one long frame can bring.

typedef struct timed_key {
    SDL_KeyboardEvent event;
    int64_t wall_us;
    bool was_asked_for;
} timed_key;

struct nf_event_times {
    nf_key_timestamps *timestamps;
    nf_mutex mutex; // Any thread may push an event.
    timed_key keys[KEYS_KEPT];
    size_t count;
};

static bool is_key(const SDL_Event *event)
{
    return event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
}

static int watch_event(void *context, SDL_Event *event)
{
    nf_event_times *times = context;
    nf_mutex_lock(&times->mutex);
    const int64_t wall_us = nf_key_timestamps_get(times->timestamps, event, nf_wall_us());
    if (is_key(event)) {
        times->keys[times->count++ % KEYS_KEPT] = (timed_key){event->key, wall_us, false};
    }
    nf_mutex_unlock(&times->mutex);
    return 1;
}

nf_event_times *nf_event_times_open(SDL_Window *window)
{
    nf_event_times *times = NF_NEW(nf_event_times);
    times->mutex = (nf_mutex)NF_MUTEX_INIT;
    times->timestamps = window ? nf_key_timestamps_open(window) : NULL;
    SDL_AddEventWatch(watch_event, times);
    return times;
}

void nf_event_times_close(nf_event_times *times)
{
    SDL_DelEventWatch(watch_event, times);
    nf_key_timestamps_close(times->timestamps);
    free(times);
}

// Two presses of one key during a long frame are equal events, so each record serves only once.
static timed_key *find_key(nf_event_times *times, const SDL_KeyboardEvent *event)
{
    for (size_t i = times->count - NF_MIN(times->count, KEYS_KEPT); i < times->count; i++) {
        timed_key *key = &times->keys[i % KEYS_KEPT];
        if (!key->was_asked_for && key->event.type == event->type &&
            key->event.timestamp == event->timestamp && key->event.repeat == event->repeat &&
            key->event.keysym.scancode == event->keysym.scancode) {
            return key;
        }
    }
    return NULL;
}

int64_t nf_event_times_get(nf_event_times *times, const SDL_Event *event)
{
    int64_t wall_us = nf_wall_us();
    nf_mutex_lock(&times->mutex);
    timed_key *key = is_key(event) ? find_key(times, &event->key) : NULL;
    if (key) {
        key->was_asked_for = true;
        wall_us = key->wall_us;
    }
    nf_mutex_unlock(&times->mutex);
    return wall_us;
}
