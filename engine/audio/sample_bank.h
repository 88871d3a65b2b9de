// A chart's sounds, decoded into memory at the mixer's rate, and laid out in time. Once loaded it
// never changes, so any thread may read it. It is reference counted.
//
// Its frames are those of the mixer's output, counted from song time 0 at the bank's music rate.
#pragma once
#include "audio/decoder.h"
#include "base/progress.h"

typedef struct nf_sample_bank nf_sample_bank;

typedef struct nf_sample_bank_spec {
    const nf_chart *chart;
    char *const *paths; // For each of the chart's sounds; NULL for one that is to be silence.
    double rate;
    bool keeps_pitch;
    nf_progress *progress;
    // For a bank of hit sounds: the default that each sound with no path is. Otherwise NULL.
    const nf_hit_sound *defaults;
} nf_sample_bank_spec;

// A sound that cannot be read is silence, with one warning for them all.
nf_sample_bank *nf_sample_bank_load(const nf_sample_bank_spec *spec, nf_problems *problems);
nf_sample_bank *nf_sample_bank_retain(nf_sample_bank *bank); // Both accept NULL.
void nf_sample_bank_release(nf_sample_bank *bank);

int64_t nf_sample_bank_frame(const nf_sample_bank *bank, int64_t song_us);
int64_t nf_sample_bank_end(const nf_sample_bank *bank); // The frame after the last sound.
// Adds to `out` the background cues, and if asked, every note's keysounds as well.
void nf_sample_bank_mix(const nf_sample_bank *bank, bool with_keysounds, int64_t first_frame,
                        nf_frame *out, size_t count);

// A sound being played, and what is left of it.
typedef struct nf_voice {
    const int16_t *samples; // Left and right in turn.
    int64_t frames;
    float volume;
    uint32_t sound;
    bool cuts;
    bool is_hit_sound;
} nf_voice;

void nf_voice_mix(nf_voice *voice, nf_frame *out, size_t count); // Adds to `out`, and advances.

// The same for one that starts `wait` frames into `out`, or before it if that is negative.
void nf_voice_mix_at(nf_voice voice, int64_t wait, nf_frame *out, size_t count);

// The cues that play when every note is hit, in order of time. False past the last.
bool nf_sample_bank_cue(const nf_sample_bank *bank, size_t index, int64_t *song_us, nf_voice *out);

// What a lane's key sounds like at a time: the keysounds there if `exact`, else the nearest.
// Returns how many it put in `out`.
size_t nf_sample_bank_keysounds(const nf_sample_bank *bank, int lane, int64_t song_us, bool exact,
                                nf_voice *out, size_t capacity);
