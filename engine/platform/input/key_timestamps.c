#include "platform/input/key_timestamps.h"

#include "base/memory.h"
#include "os/clock.h"
#include "os/thread.h"
#include "platform/input/key_source.h"

enum { KEYS_KEPT = 256 }; // Far more than one long frame can bring.

static const nf_key_source *const sources[] = {NF_KEY_SOURCES NULL}; // From CMakeLists.txt.

typedef struct seen_key {
    SDL_KeyboardEvent event;
    int64_t seen_us;
    uint64_t note;
    bool was_asked_for;
} seen_key;

struct nf_key_timestamps {
    const nf_key_source *source; // NULL if there is none for this window.
    void *state;
    const char *method;
    nf_mutex mutex; // Guards the rest, since any thread may push an event.
    seen_key keys[KEYS_KEPT];
    size_t count;
};

static bool is_key(const SDL_Event *event)
{
    return event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
}

// A system's own message is valid only now. Under sdl2-compat it dangles once it is in the queue.
static int watch_event(void *context, SDL_Event *event)
{
    nf_key_timestamps *timestamps = context;
    const nf_key_source *source = timestamps->source;
    nf_mutex_lock(&timestamps->mutex);
    const uint64_t note = source && source->watch ? source->watch(timestamps->state, event) : 0;
    if (is_key(event)) {
        timestamps->keys[timestamps->count++ % KEYS_KEPT] =
            (seen_key){event->key, nf_wall_us(), note, false};
    }
    nf_mutex_unlock(&timestamps->mutex);
    return 1;
}

nf_key_timestamps *nf_key_timestamps_open(SDL_Window *window)
{
    nf_key_timestamps *timestamps = NF_NEW(nf_key_timestamps);
    timestamps->mutex = (nf_mutex)NF_MUTEX_INIT;
    for (size_t i = 0; window && sources[i] && !timestamps->state; i++) {
        timestamps->state = sources[i]->open(window);
        timestamps->source = timestamps->state ? sources[i] : NULL;
    }
    SDL_AddEventWatch(watch_event, timestamps);
    return timestamps;
}

void nf_key_timestamps_close(nf_key_timestamps *timestamps)
{
    if (!timestamps) {
        return;
    }
    SDL_DelEventWatch(watch_event, timestamps);
    if (timestamps->source) {
        timestamps->source->close(timestamps->state);
    }
    free(timestamps);
}

void nf_key_timestamps_update(nf_key_timestamps *timestamps)
{
    if (timestamps->source && timestamps->source->update) {
        timestamps->source->update(timestamps->state);
    }
}

void nf_key_timestamps_block_logo_key(nf_key_timestamps *timestamps, bool blocked)
{
    if (timestamps->source && timestamps->source->block_logo_key) {
        timestamps->source->block_logo_key(timestamps->state, blocked);
    }
}

// Two presses of one key during a long frame are equal events, so each record serves only once.
static seen_key take_key(nf_key_timestamps *timestamps, const SDL_KeyboardEvent *event)
{
    const size_t count = timestamps->count;
    for (size_t i = count - NF_MIN(count, KEYS_KEPT); i < count; i++) {
        seen_key *key = &timestamps->keys[i % KEYS_KEPT];
        if (!key->was_asked_for && key->event.type == event->type &&
            key->event.timestamp == event->timestamp && key->event.repeat == event->repeat &&
            key->event.keysym.scancode == event->keysym.scancode) {
            key->was_asked_for = true;
            return *key;
        }
    }
    return (seen_key){*event, .seen_us = nf_wall_us()};
}

int64_t nf_key_timestamps_get(nf_key_timestamps *timestamps, const SDL_Event *event)
{
    if (!is_key(event)) {
        return nf_wall_us();
    }
    nf_mutex_lock(&timestamps->mutex);
    const seen_key key = take_key(timestamps, &event->key);
    nf_mutex_unlock(&timestamps->mutex);
    if (key.event.repeat) {
        return key.seen_us;
    }
    nf_key_time time = {0};
    if (timestamps->source) {
        time = timestamps->source->time_of(timestamps->state, &key.event, key.note, key.seen_us);
    }
    if (event->type == SDL_KEYDOWN) { // SDL makes up releases when the window loses focus.
        timestamps->method = time.method ? time.method : "when the game sees them";
    }
    return time.method ? time.wall_us : key.seen_us;
}

const char *nf_key_timestamps_method(const nf_key_timestamps *timestamps)
{
    return timestamps->method;
}
