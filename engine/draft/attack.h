// Measures what begins to sound at one moment of a song.
#pragma once
#include "analysis/onsets.h"

enum { NF_REGISTERS = 5 }; // Ranges of pitch, from the kick drum's to the cymbals'.

typedef enum nf_measure {
    NF_MEASURE_STRENGTH, // These two are the onset curves'.
    NF_MEASURE_EDGE,
    NF_MEASURE_CLARITY,
    NF_MEASURE_ACCENT, // How much louder the whole sound becomes.
    NF_MEASURE_MELODY, // New partials that last, as a voice's or a lead's do.
    NF_MEASURE_BASS,   // The same, below them.
    NF_MEASURE_LEVEL,
    NF_MEASURE_SUSTAIN,
    NF_MEASURE_HIT,                                   // For each register: the rise at once,
    NF_MEASURE_SWELL = NF_MEASURE_HIT + NF_REGISTERS, // and what is left of it soon after.
    NF_MEASURES = NF_MEASURE_SWELL + NF_REGISTERS
} nf_measure;

typedef struct nf_attack {
    float measures[NF_MEASURES]; // Each on a scale of its own.
    float pitch;                 // Of what is new, in bands.
    float sustain;               // Seconds that it rings for.
    float clarity;               // The onset strength if it peaks here, and else 0.
    bool is_heard;               // Something does begin here, however faintly.
} nf_attack;

// The height of a peak of onset strength within `radius`, and 0 on the slope of one further off.
float nf_attack_clarity(const nf_onsets *onsets, double seconds, double radius);
nf_attack nf_attack_at(const nf_onsets *onsets, double seconds);
