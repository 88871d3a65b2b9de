// A song's tempos and offset, and how far to trust them.
#pragma once
#include "analysis/onsets.h"
#include "chart/tempo.h"

enum { NF_MAX_ALTERNATIVES = 3 };

#define NF_NO_BEAT "no beat can be found: the sound is silent, too short or without rhythm"

typedef struct nf_beat {
    double bpm;        // The main tempo; 0 when the sound is too short or too empty to have one.
    int64_t offset_us; // Beat 0 falls here.
    nf_timing timing;  // The tempos and stops from beat 0 on. A steady song has one tempo.
    double confidence; // From 0 to 1. It is a score, not a probability.
    bool tempo_varies; // No single grid fits the song, whether or not `timing` follows it.
    // Half and double, then any other tempo that fits nearly as well.
    double alternatives[NF_MAX_ALTERNATIVES];
    int alternative_count;
} nf_beat;

// Beat 0 is the first beat in the file that starts a bar.
nf_beat nf_beat_find(const nf_onsets *onsets);
void nf_beat_free(nf_beat *beat);

// The one steady tempo that best fits the sound between two times, which may lie outside the song.
// `offset_us` is the song time of the first beat from `from_us` on, give or take 10 ms. With under
// two seconds of sound, or no rhythm, `bpm` is 0. It takes some milliseconds for each second.
// `timing` is left empty, so there is nothing to free.
nf_beat nf_beat_find_between(const nf_onsets *onsets, int64_t from_us, int64_t until_us);

static inline bool nf_beat_is_sure(const nf_beat *beat)
{
    return beat->confidence >= 0.5;
}

static inline bool nf_beat_changes(const nf_beat *beat)
{
    return beat->timing.bpms.count + beat->timing.stops.count > 1;
}

// Adds a warning for each reason that there is to doubt the beat.
void nf_beat_warn(const nf_beat *beat, const nf_onsets *onsets, const char *path,
                  nf_problems *problems);
