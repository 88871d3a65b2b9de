// The tempo map turns beats into seconds and back. Its seconds count from beat 0; the chart adds
// its offset. On one beat the order is: delay, note, stop.
#pragma once
#include "base/array.h"

// Beats closer than this are one beat, however the arithmetic that led to them rounded.
#define NF_BEAT_EPSILON 1e-9

typedef struct nf_beat_value {
    double beat, value;
} nf_beat_value;

typedef NF_ARRAY(nf_beat_value) nf_beat_values;

// A chart's timing as its author gave it. The lists may be in any order.
typedef struct nf_timing {
    nf_beat_values bpms;   // The tempo from that beat on. The first also applies before it.
    nf_beat_values stops;  // Seconds of pause after that beat's notes.
    nf_beat_values delays; // Seconds of pause before them.
    nf_beat_values warps;  // Beats that pass in no time.
    nf_beat_values meters; // Beats in each bar from there on; 4 until the first.
} nf_timing;

void nf_timing_sort(nf_timing *timing);
void nf_timing_free(nf_timing *timing);

// A beat on which something changes.
typedef struct nf_tempo_point {
    double beat;
    double seconds; // When a note on it is due.
    double delay, stop;
    double bpm;  // From here to the next point...
    bool warped; // ...unless that section takes no time.
} nf_tempo_point;

typedef NF_ARRAY(nf_tempo_point) nf_tempo; // Empty for a chart with no tempo.

nf_tempo nf_tempo_build(const nf_timing *sorted_timing);

// These need a tempo map that is not empty.
double nf_tempo_seconds(const nf_tempo *tempo, double beat);
double nf_tempo_beat(const nf_tempo *tempo, double seconds);
