// Whether a chart's notes fall on its music's attacks, and if not, by how much they miss.
#pragma once
#include "base/problems.h"

// The stretches whose notes miss the music even at the best offset, by the times of their notes.
typedef struct nf_sync_passages {
    int count;
    int64_t from_us, until_us; // The longest.
    double bpm;                // The music's tempo there, if it clearly has one, and otherwise 0.
    bool tempo_varies;         // It has several there.
} nf_sync_passages;

typedef struct nf_sync {
    int64_t late_us; // How much later the attacks are than the notes: what to add to the offset.
    bool is_sure;    // False with too few notes, or when no shift fits them clearly.
    nf_sync_passages out; // None unless it is sure, or the music changes tempo.
} nf_sync;

// `note_us` are on the gapless decoder's clock, in any order, and may repeat. It looks 300 ms each
// way, and where a regular chart fits in several places it takes the nearest. Returns false only
// if the audio cannot be read.
bool nf_sync_measure(const char *audio_path, const int64_t *note_us, size_t count, nf_sync *out,
                     nf_problems *problems);
