// Generates a four-key chart from a list of the music's attacks: first which to play, then which
// are chords and holds, then in which lanes. The same attacks always give the same chart.
#pragma once
#include "chart/chart.h"

enum { NF_TICKS = 12 }; // Per beat, so that both quarters and thirds are whole.
enum { NF_DRAFT_LEVELS = 4 };

typedef struct nf_attack {
    int tick;       // From beat 0.
    float strength; // Onset strength. This and the next two are on any scale.
    float loudness;
    float pitch;
    float sustain; // Seconds that it rings for.
} nf_attack;

typedef NF_ARRAY(nf_attack) nf_attacks; // In order, and no two on one tick.

// Names and fills an empty chart that has one tempo. Level 0 is the easiest. No hold outlasts
// `music_us`.
void nf_autochart(nf_chart *chart, int level, const nf_attacks *attacks, int64_t music_us);
