// Edits to a chart's tempo map. Those that return text return NULL, or what is wrong.
#pragma once
#include "edit/edit.h"

enum { NF_LOWEST_BPM = 1, NF_HIGHEST_BPM = 100000 };

// Sets a tempo, a stop or a meter, or moves a beat. Call nf_chart_retime afterwards.
const char *nf_chart_edit_timing(nf_chart *header, const nf_edit *edit);
// For NF_EDIT_SCALE_TEMPO and NF_EDIT_TIMING. Free `out` whatever the result.
const char *nf_chart_with_new_beats(const nf_chart *chart, const nf_edit *edit, nf_chart *out);

// A tempo that was tapped or heard.
typedef struct nf_steady_beat {
    double bpm;
    int64_t beat_us; // One of its beats.
} nf_steady_beat;

// These two change only the header's timing and offset, for an NF_EDIT_TIMING to be made of them.
// The steady beat runs from `beat_us` to `until_us`, which may be NF_FOREVER. Other beats stay put.
const char *nf_chart_splice_tempo(nf_chart *header, nf_steady_beat steady, int64_t until_us);
// It runs through the whole song, and a bar starts at `beat_us`.
void nf_chart_replace_tempo(nf_chart *header, nf_steady_beat steady);

double nf_chart_bpm_at(const nf_chart *chart, double beat); // NAN if it has no tempo.
