// When the next frame written to a device will be heard, by the device's own report of its place.
#pragma once
#include "base/basics.h"

typedef struct nf_device_position {
    uint64_t ticks, ticks_per_second; // The point of the stream that was being heard...
    int64_t wall_us;                  // ...at this time.
    int64_t queued_frames;            // Written, and not yet taken by the system's mixer.
} nf_device_position;

// How long after `now_us` that is. `*written_frames` counts the stream from its start. If the
// device ran dry and counted the silence as played, this adds the silence.
int64_t nf_time_until_heard(int64_t *written_frames, nf_device_position position, int64_t now_us);
