// Click tracks to play through the mixer, and a simulated device that detects when each click comes
// out.
#pragma once
#include "audio/mixer.h"
#include "support/testing.h"

#include <sndfile.h>

typedef struct click_track {
    const char *path;
    int format; // libsndfile's.
    int rate, channels;
    double seconds;
    double first, every; // When the clicks are.
} click_track;

#define WAV_16 (SF_FORMAT_WAV | SF_FORMAT_PCM_16)
#define FLAC_16 (SF_FORMAT_FLAC | SF_FORMAT_PCM_16)
#define VORBIS (SF_FORMAT_OGG | SF_FORMAT_VORBIS)
#define OPUS (SF_FORMAT_OGG | SF_FORMAT_OPUS)
#define MP3 (SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III)

// Each click is a burst of 3 kHz that is symmetric about its exact time.
void write_clicks(click_track track);

enum { BUFFER_FRAMES = 480 }; // 10 ms.

// A simulated audio device with no jitter: it renders a buffer every 10 ms of its own wall clock.
typedef struct fake_device {
    nf_mixer *mixer;
    int64_t wall_us;
    NF_ARRAY(double) clicks; // The wall time in seconds at which each was played.
    nf_frame last[BUFFER_FRAMES];
    double energy, moment; // Of the click that is under way.
    int quiet;
} fake_device;

fake_device fake_device_open(void);
void fake_device_close(fake_device *r);
void fake_device_run(fake_device *r, double seconds);
void fake_device_play(fake_device *r, nf_track_spec spec);
