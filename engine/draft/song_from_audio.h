// Creates a song from an audio file alone. It prints nothing and shares no state, so any thread may
// call it.
#pragma once
#include "base/problems.h"
#include "base/progress.h"
#include "chart/chart.h"

typedef struct nf_new_song_options {
    int keys;
    bool is_drafted;
    double rating; // Of a single draft; 0 for one of each level.
} nf_new_song_options;

// Gives one chart with no notes, or drafts, easiest first. Each has the tempo, offset, title and
// artist, and names the audio by its absolute path: before saving, see nf_chart_relate_files.
// Doubts about the beat, and a rating that was missed, are added as warnings. With no beat at all
// an empty chart gets 120 BPM, and drafting fails. `progress` may be NULL; being cancelled returns
// false and adds no problem.
bool nf_song_from_audio(const char *audio_path, nf_new_song_options options, nf_progress *progress,
                        nf_song *out, nf_problems *problems);
