// A song's tempo and offset, and how far to trust them.
#pragma once
#include "analysis/onsets.h"

enum { NF_MAX_ALTERNATIVES = 3 };

#define NF_NO_BEAT "no beat can be found: the sound is silent, too short or without rhythm"

typedef struct nf_beat {
    double bpm;        // 0 when the sound is too short or too empty to have one.
    int64_t offset_us; // A beat falls here.
    double confidence; // From 0 to 1. It is a score, not a probability.
    bool tempo_varies; // Parts of the song keep a beat that is off this grid.
    // Half and double, then any other tempo that fits nearly as well.
    double alternatives[NF_MAX_ALTERNATIVES];
    int alternative_count;
} nf_beat;

nf_beat nf_beat_find(const nf_onsets *onsets);
// The one steady tempo that best fits the sound between two times, which may lie outside the song.
// `offset_us` is the song time of the first beat from `from_us` on, give or take 10 ms. With under
// two seconds of sound, or no rhythm, `bpm` is 0. It takes some milliseconds for each second.
nf_beat nf_beat_find_between(const nf_onsets *onsets, int64_t from_us, int64_t until_us);

static inline bool nf_beat_is_sure(const nf_beat *beat)
{
    return beat->confidence >= 0.5;
}

// Adds a warning for each reason that there is to doubt the beat.
void nf_beat_warn(const nf_beat *beat, const nf_onsets *onsets, const char *path,
                  nf_problems *problems);
