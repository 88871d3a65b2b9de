// Where the mixer's sound goes: a device if there is one, and otherwise nowhere, at the pace of
// the monotonic clock. Either way the mixer keeps time, so nothing else needs to know which.
//
// Closing a device that has stalled can block for as long as the stall lasts, so every reopening
// happens on a thread of its own while the game carries on.
#pragma once
#include "audio/mixer.h"

typedef struct nf_audio_device nf_audio_device;

typedef enum nf_audio_device_change {
    NF_AUDIO_DEVICE_UNCHANGED,
    NF_AUDIO_DEVICE_LOST, // The device went away or stalled. The output is silent, and tries again.
    NF_AUDIO_DEVICE_READY, // It was lost, and is open again, but waits for a good time to switch.
    NF_AUDIO_DEVICE_BACK,  // It was lost, and is open again.
} nf_audio_device_change;

// `device` is a name, or "" for the default. Warns if it has to settle for less.
nf_audio_device *nf_audio_device_open(nf_mixer *mixer, const char *name, int buffer_frames,
                                      nf_problems *problems);
// False if the sound system is stuck: then leave the mixer and SDL as they are, and just exit.
bool nf_audio_device_close(nf_audio_device *device);

void nf_audio_device_select(nf_audio_device *device, const char *name, int buffer_frames);
void nf_audio_device_on_removed(nf_audio_device *device);
// A device at rest is closed, so that neither the game nor the sound system has to keep it fed.
// Waking takes a moment, and gives the same news as a device that was lost and has come back.
void nf_audio_device_set_suspended(nf_audio_device *device, bool rests);

// Call every frame. Changing device moves the clock, so say whether now is a good time.
nf_audio_device_change nf_audio_device_poll(nf_audio_device *device, bool may_switch);

// The device that is really playing, even when it was chosen as the default. Empty if none is.
const char *nf_audio_device_name(const nf_audio_device *device);
bool nf_audio_device_is_lost(const nf_audio_device *device);
bool nf_audio_device_is_suspended(const nf_audio_device *device); // Or still waking.
// Adds the names of the devices to choose from.
void nf_audio_device_list(const nf_audio_device *device, nf_strings *out);
