// Recordings with people's charts, as examples for the network.
#pragma once
#include "draft/network.h"

// One of a song's charts, slot by slot.
typedef struct answer {
    double rating;
    size_t first, end; // The slots that its author can be said to have considered.
    uint8_t *outputs;  // For each slot, a bit for each nf_network_output that is true.
} answer;

// A song on one beat grid.
typedef struct reading {
    nf_music music;
    NF_ARRAY(answer) answers;
} reading;

// Tempo analysis can be wrong in these ways, so the network learns from them too.
enum { AS_CHARTED, A_BEAT_LATE, AN_OCTAVE_OUT, READINGS };

typedef struct song {
    char *name;
    nf_song charts; // Those of four keys, the fewest notes first, moved to fit the recording.
    reading readings[READINGS];
} song;

typedef NF_ARRAY(song) songs;

// The folder holds one recording, and its charts in any format.
bool song_read(const char *folder, song *out, nf_problems *problems);
void song_free(song *s);
