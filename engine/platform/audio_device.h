// The audio device that the mixer plays on. With no device, a thread renders the mixer into nothing
// at the pace of the monotonic clock. Either way the mixer keeps time, so nothing else needs to
// know which.
//
// Closing a device that has stalled can block for as long as the stall lasts, so every reopening
// happens on a thread of its own while the game carries on.
#pragma once
#include "audio/mixer.h"
#include "os/clock.h"

typedef struct nf_audio_device nf_audio_device;

typedef enum nf_audio_device_change {
    NF_AUDIO_DEVICE_UNCHANGED,
    NF_AUDIO_DEVICE_LOST,  // It was unplugged or has stalled. Reopening is tried each second.
    NF_AUDIO_DEVICE_READY, // It is open again, and waits for a poll that may switch.
    NF_AUDIO_DEVICE_BACK,  // It is open again, and in use.
} nf_audio_device_change;

// `name` is "" for the default. It warns if it falls back to the default, or to no device.
nf_audio_device *nf_audio_device_open(nf_mixer *mixer, const char *name, int buffer_frames,
                                      nf_problems *problems);
// No device and no thread: each poll renders the mixer up to the time on a manual clock.
nf_audio_device *nf_audio_device_open_manual(nf_mixer *mixer, const nf_clock *clock);
// False if the sound system is stuck: then leave the mixer and SDL as they are, and just exit.
bool nf_audio_device_close(nf_audio_device *device);

// These three take effect in later polls.
void nf_audio_device_select(nf_audio_device *device, const char *name, int buffer_frames);
void nf_audio_device_on_removed(nf_audio_device *device); // SDL says that one was unplugged.
// A suspended device is closed, which saves the CPU time of feeding it. Resuming takes a moment,
// and ends with NF_AUDIO_DEVICE_BACK.
void nf_audio_device_set_suspended(nf_audio_device *device, bool suspended);
// Call every frame. Switching devices makes the clock jump, so say whether that is allowed now.
nf_audio_device_change nf_audio_device_poll(nf_audio_device *device, bool may_switch);

// The device that is really playing, even when it was chosen as the default. Empty if none is.
const char *nf_audio_device_name(const nf_audio_device *device);
bool nf_audio_device_is_lost(const nf_audio_device *device);
bool nf_audio_device_is_suspended(const nf_audio_device *device); // Or still resuming.
// Adds the names of the devices to choose from.
void nf_audio_device_list(const nf_audio_device *device, nf_strings *out);
