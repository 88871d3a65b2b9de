// A voice: one note being rendered by an instrument. An instrument adds the note to a sound,
// starting on exactly the first frame it is given. It keeps no state between notes, and its
// absolute level does not matter: the mixer measures and sets that.
#pragma once
#include "dsp.h"

// A track's settings, described in docs/songs.md. Times are in seconds.
typedef struct patch {
    double level, pan, reverb, echo, duck, drive, highpass, chorus; // For the mixer.
    double attack, decay, sustain, release, gate;                   // Amplitude.
    double cutoff, resonance, bright, fall;                         // Timbre.
    double voices, detune, width, vibrato, bend, ratio, tune;       // Oscillators.
} patch;

typedef struct voice {
    const patch *patch;
    double hz, velocity, seconds;
    uint32_t random;
    sound out; // From the note's first frame to the end of the song.
} voice;

// How many frames to write for a sound that lasts `seconds`.
static inline int voice_frames(const voice *v, double seconds)
{
    return frames_in(seconds) < v->out.count ? frames_in(seconds) : v->out.count;
}

static inline void voice_add(voice *v, int i, double left, double right)
{
    v->out.frames[i].left += (float)(left * v->velocity);
    v->out.frames[i].right += (float)(right * v->velocity);
}
