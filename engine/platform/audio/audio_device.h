// The audio device that the mixer plays on. With no device, a thread renders the mixer into nothing
// at the pace of the monotonic clock. Either way the mixer keeps time, so nothing else needs to
// know which.
//
// Opening or closing a device blocks for as long as the sound system is stuck, so each happens on a
// thread of its own while the game carries on.
#pragma once
#include "audio/mixer.h"
#include "os/clock.h"
#include "platform/audio/sdl_output.h"

typedef struct nf_audio_device nf_audio_device;

typedef enum nf_audio_device_change {
    NF_AUDIO_DEVICE_UNCHANGED,
    NF_AUDIO_DEVICE_LOST,  // It was unplugged or has stalled. Reopening is tried each second.
    NF_AUDIO_DEVICE_READY, // It is open again, and waits for a poll that may switch.
    NF_AUDIO_DEVICE_BACK,  // It is open again, and in use.
} nf_audio_device_change;

// After this long without an answer, the player is told that there is no sound.
#define NF_AUDIO_DEADLINE_US (1500 * NF_MS)

nf_output_request nf_output_request_for(const char *name, int buffer_frames);

// Waits up to `wait_us` for the device, and leaves the rest to polling. Either warns if it falls
// back to the default device, or to none.
nf_audio_device *nf_audio_device_open(nf_mixer *mixer, nf_output_request request, int64_t wait_us,
                                      nf_problems *problems);
// No device and no thread: each poll renders the mixer up to the time on a manual clock.
nf_audio_device *nf_audio_device_open_manual(nf_mixer *mixer, const nf_clock *clock);
// False if the sound system is stuck: then leave the mixer and SDL as they are, and just exit.
bool nf_audio_device_close(nf_audio_device *device);

// These three take effect in later polls.
void nf_audio_device_select(nf_audio_device *device, nf_output_request request);
void nf_audio_device_on_removed(nf_audio_device *device); // SDL says that ours was unplugged.
// A suspended device is closed, which saves the CPU time of feeding it. Resuming takes a moment,
// and ends with NF_AUDIO_DEVICE_BACK.
void nf_audio_device_set_suspended(nf_audio_device *device, bool suspended);
// Call every frame. Switching devices makes the clock jump, so say whether that is allowed now.
nf_audio_device_change nf_audio_device_poll(nf_audio_device *device, bool may_switch,
                                            nf_problems *problems);

// The device that is really playing, even when it was chosen as the default. Empty if none is.
const char *nf_audio_device_name(const nf_audio_device *device);
// Whether that is through low_latency_output.h; and if that was asked for in vain, why, or else "".
bool nf_audio_device_is_low_latency(const nf_audio_device *device);
const char *nf_audio_device_low_latency_refusal(const nf_audio_device *device);
bool nf_audio_device_is_lost(const nf_audio_device *device);
// Whether it is suspended, or is opening and not yet overdue.
bool nf_audio_device_is_pending(const nf_audio_device *device);
// The part of the sound's delay that depends on the buffer's size, on the driver last used.
double nf_audio_device_buffer_delay_ms(const nf_audio_device *device, int buffer_frames);
// Adds the names of the devices to choose from.
void nf_audio_device_list(const nf_audio_device *device, nf_strings *out);
