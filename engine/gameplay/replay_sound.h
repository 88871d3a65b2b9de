// The sound of a play, mixed with no device and no deadline. Each key makes the sound that it made
// in live play, on the very frame of its own time.
#pragma once
#include "audio/mixer.h"
#include "judge/play.h"

typedef struct nf_replay_sound_spec {
    const nf_chart *chart; // Borrowed, like the inputs and what the track points to.
    const nf_play_options *options;
    const nf_inputs *inputs;
    nf_track_spec track; // The music. Its start, rate and ticks are set here.
    int64_t from_us;
    int64_t song_offset_us; // How much later the music is than the chart says.
    float tick_gain;
} nf_replay_sound_spec;

typedef struct nf_replay_sound nf_replay_sound;

// NULL on failure.
nf_replay_sound *nf_replay_sound_open(const nf_replay_sound_spec *spec, nf_problems *problems);
void nf_replay_sound_close(nf_replay_sound *sound); // Accepts NULL.

void nf_replay_sound_read(nf_replay_sound *sound, nf_frame *out, size_t count);
void nf_replay_sound_fade_out(nf_replay_sound *sound, int64_t real_us); // From the next read on.
