// Where the mixer's sound goes: a device if there is one, and otherwise nowhere, at the pace of
// the monotonic clock. Either way the mixer keeps time, so nothing else needs to know which.
//
// Closing a device that has stalled can block for as long as the stall lasts, so every reopening
// happens on a thread of its own while the game carries on.
#pragma once
#include "audio/mixer.h"

typedef struct nf_output nf_output;

typedef enum nf_output_news {
    NF_OUTPUT_UNCHANGED,
    NF_OUTPUT_LOST,  // The device went away or stalled. The output is silent, and tries again.
    NF_OUTPUT_READY, // It was lost, and is open again, but waits for a good time to switch.
    NF_OUTPUT_BACK,  // It was lost, and is open again.
} nf_output_news;

// `device` is a name, or "" for the default. Warns if it has to settle for less.
nf_output *nf_output_open(nf_mixer *mixer, const char *device, int buffer_frames,
                          nf_problems *problems);
// False if the sound system is stuck: then leave the mixer and SDL as they are, and just exit.
bool nf_output_close(nf_output *output);

void nf_output_choose(nf_output *output, const char *device, int buffer_frames);
void nf_output_device_removed(nf_output *output);
// A device at rest is closed, so that neither the game nor the sound system has to keep it fed.
// Waking takes a moment, and gives the same news as a device that was lost and has come back.
void nf_output_rest(nf_output *output, bool rests);

// Call every frame. Changing device moves the clock, so say whether now is a good time.
nf_output_news nf_output_poll(nf_output *output, bool may_switch);

// The device that is really playing, even when it was chosen as the default. Empty if none is.
const char *nf_output_device(const nf_output *output);
bool nf_output_is_lost(const nf_output *output);
bool nf_output_is_resting(const nf_output *output); // Or still waking.
// Adds the names of the devices to choose from.
void nf_output_list(const nf_output *output, nf_strings *out);
