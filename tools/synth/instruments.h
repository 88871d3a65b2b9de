// An instrument adds one note to a sound, starting on exactly the first frame it is given. It keeps
// nothing between notes, and its absolute level is of no account: the mixer measures and sets that.
#pragma once
#include "dsp.h"

#include <stddef.h>

// A track's settings, described in docs/songs.md. Times are in seconds.
typedef struct patch {
    double level, pan, reverb, echo, duck, drive, highpass, chorus; // For the mixer.
    double attack, decay, sustain, release, gate;                   // Amplitude.
    double cutoff, resonance, bright, fall;                         // Timbre.
    double voices, detune, width, vibrato, bend, ratio, tune;       // Oscillators.
} patch;

typedef struct knob {
    const char *name;
    size_t offset; // Into a patch.
    double min, max, initial;
} knob;

patch patch_defaults(void);
const knob *knob_find(const char *name); // NULL when there is none.
double *knob_value(const knob *which, patch *settings);

typedef struct voice {
    const patch *patch;
    double hz, velocity, seconds;
    uint32_t random;
    sound out; // From the note's first frame to the end of the song.
} voice;

typedef struct instrument {
    const char *name;
    void (*play)(voice *v);
} instrument;

const instrument *instrument_find(const char *name); // NULL when there is none.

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

// tones.c
void play_saw(voice *v);
void play_pulse(voice *v);
void play_triangle(voice *v);
void play_fm(voice *v);
void play_string(voice *v);

// drums.c
void play_kick(voice *v);
void play_snare(voice *v);
void play_clap(voice *v);
void play_tom(voice *v);
void play_cymbal(voice *v);
void play_block(voice *v);
void play_riser(voice *v);
void play_crackle(voice *v);
