#include "platform/audio/heard_time.h"

#include "audio/resampler.h"

#define MAX_AHEAD_US NF_SECOND // Bluetooth takes a third of this.

static int64_t frames_to_us(int64_t frames)
{
    return frames * NF_SECOND / NF_MIX_RATE;
}

int64_t nf_time_until_heard(int64_t *written_frames, nf_device_position position, int64_t now_us)
{
    const uint64_t hz = position.ticks_per_second;
    const int64_t heard_frames =
        (int64_t)(position.ticks / hz * NF_MIX_RATE + position.ticks % hz * NF_MIX_RATE / hz);
    if (heard_frames > *written_frames) {
        *written_frames = heard_frames + position.queued_frames;
    }
    const int64_t heard_us = position.wall_us + frames_to_us(*written_frames - heard_frames);
    // A device that has not started yet reports an old time, or none.
    return NF_CLAMP(heard_us - now_us, frames_to_us(position.queued_frames), MAX_AHEAD_US);
}
