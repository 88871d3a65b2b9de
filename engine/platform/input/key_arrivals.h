// X11 and Wayland stamp each key in whole milliseconds. For the fraction, a thread notes when each
// key arrives. It does nothing else, so it is awake in microseconds even while the game is drawing.
#pragma once
#include "os/thread.h"
#include "platform/input/key_source.h"

enum { NF_KEY_ARRIVALS = 128 };

// Start one as NF_NO_KEY_ARRIVALS. Any thread may use it.
typedef struct nf_key_arrivals {
    nf_mutex mutex;
    struct {
        uint64_t id;
        int64_t wall_us;
    } keys[NF_KEY_ARRIVALS];
    size_t count;
} nf_key_arrivals;

#define NF_NO_KEY_ARRIVALS ((nf_key_arrivals){.mutex = NF_MUTEX_INIT})

typedef struct nf_stamped_key {
    uint64_t id;
    uint32_t stamp_ms;
    int64_t seen_us; // By SDL.
} nf_stamped_key;

void nf_key_arrivals_add(nf_key_arrivals *arrivals, uint64_t id, int64_t wall_us);
// The method is `refined` or `whole_ms`, unless the stamp is of no use.
nf_key_time nf_key_arrivals_time(nf_key_arrivals *arrivals, nf_stamped_key key, const char *refined,
                                 const char *whole_ms);
