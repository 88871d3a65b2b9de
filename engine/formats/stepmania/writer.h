// What the parts of the .ssc writer share. A simfile can put things only on rows of 1/48 beat, so
// a chart is first fitted to them: from then on, every note and cue has the beat of its row.
#pragma once
#include "formats/common/export.h"
#include "formats/stepmania/grid.h"

enum { NF_SM_TOLERANCE_US = 750 }; // The furthest that fitting moves a note that has room.

typedef struct nf_sm_place {
    nf_moment *at; // In the chart.
} nf_sm_place;

typedef NF_ARRAY(nf_sm_place) nf_sm_moments;

// fit.c

// Both ends of every note and fake, and every cue. The caller frees the items.
nf_sm_moments nf_sm_moments_of(nf_chart *chart);
int64_t nf_sm_nearest_row(const nf_chart *chart, nf_moment moment); // The chart must have a tempo.
// Keeps the chart's own timing. False, with the chart unchanged, if that does not put it on rows.
bool nf_sm_fit(nf_chart *chart);

// retime.c

typedef struct nf_sm_bpm_range {
    double min, max;
} nf_sm_bpm_range;

// Fits any chart, by giving it new tempos, and scroll speeds that hide them. Returns the music's
// own tempos; their `max` is 0 if the chart is too short to have any.
nf_sm_bpm_range nf_sm_retime(nf_chart *chart);

// write_timing.c

// `pack_offset_us` is how much later than written the reader will put the notes.
void nf_sm_write_timing(nf_text *text, const nf_chart *chart, int64_t pack_offset_us);

// write_rows.c

// `first_sound` is where the chart's sounds begin in #KEYSOUNDS.
void nf_sm_write_rows(nf_text *text, const nf_chart *chart, size_t first_sound, nf_export *out);
