#include "platform/input/key_arrivals.h"

#include "base/number.h"

enum {
    MAX_AGE_MS = 5000,           // Any older, and the stamp is on some other clock.
    MAX_ARRIVAL_DELAY_US = 1200, // An arrival this soon after its tick began was not held up.
};

void nf_key_arrivals_add(nf_key_arrivals *arrivals, uint64_t id, int64_t wall_us)
{
    nf_mutex_lock(&arrivals->mutex);
    const size_t at = arrivals->count++ % NF_KEY_ARRIVALS;
    arrivals->keys[at].id = id;
    arrivals->keys[at].wall_us = wall_us;
    nf_mutex_unlock(&arrivals->mutex);
}

// INT64_MAX if the key has not arrived.
static int64_t arrival_us(nf_key_arrivals *arrivals, uint64_t id)
{
    int64_t wall_us = INT64_MAX;
    nf_mutex_lock(&arrivals->mutex);
    for (size_t i = 0; i < NF_MIN(arrivals->count, NF_KEY_ARRIVALS); i++) {
        if (arrivals->keys[i].id == id) {
            wall_us = NF_MIN(wall_us, arrivals->keys[i].wall_us);
        }
    }
    nf_mutex_unlock(&arrivals->mutex);
    return wall_us;
}

nf_key_time nf_key_arrivals_time(nf_key_arrivals *arrivals, nf_stamped_key key, const char *refined,
                                 const char *whole_ms)
{
    const int64_t heard_us = arrival_us(arrivals, key.id);
    const int64_t arrived_us = NF_MIN(heard_us, key.seen_us);
    const uint32_t age_ms = (uint32_t)(key.seen_us / NF_MS) - key.stamp_ms; // It survives the wrap.
    if (age_ms > MAX_AGE_MS) {
        return (nf_key_time){arrived_us, heard_us < INT64_MAX ? "a listening thread" : NULL};
    }
    const int64_t tick_us = (key.seen_us / NF_MS - age_ms) * NF_MS;
    if (arrived_us < tick_us + MAX_ARRIVAL_DELAY_US) {
        return (nf_key_time){NF_MAX(arrived_us, tick_us), refined};
    }
    return (nf_key_time){tick_us + NF_MS / 2, whole_ms};
}
