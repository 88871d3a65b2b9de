// What the parts of the StepMania reader share.
#pragma once
#include "formats/common/import.h"
#include "formats/stepmania/grid.h"
#include "formats/stepmania/tags.h"

typedef struct nf_sm_reader {
    nf_source source;
    bool is_ssc;
    bool is_old_ssc; // Before #VERSION 0.7.
    bool without_cues;
    nf_text buffer; // For nf_sm_text.
    // The file's totals so far, for its limits.
    size_t notes, entries, shared_bytes;
    bool warned_of[NF_SM_TAGS];
    // The chart being read, and its tags with the song's filled in.
    nf_chart *chart;
    nf_sm_tags tags;
} nf_sm_reader;

// lists.c

// Only once for each tag, since every chart may read the same one.
void nf_sm_warn(nf_sm_reader *in, nf_sm_tag tag, const char *at, const char *message);

// `beat=value`, or with up to two more values. Those left out are 0.
typedef struct nf_sm_entry {
    int64_t row;
    double values[3];
} nf_sm_entry;

typedef NF_ARRAY(nf_sm_entry) nf_sm_entries;

// In order of row, and of writing within a row. The caller frees the items.
nf_sm_entries nf_sm_read_list(nf_sm_reader *in, nf_sm_tag tag);
// `fallback` if the tag is absent or empty, or, with a warning, if it is no number.
double nf_sm_read_number(nf_sm_reader *in, nf_sm_tag tag, double fallback);

// timing.c

void nf_sm_read_timing(nf_sm_reader *in); // Builds the chart's tempo map.

// Walks a tempo map that is asked about beats in rising order, from beat 0.
typedef struct nf_sm_cursor {
    const nf_chart *chart;
    size_t point;
    nf_moment at; // Where it stands: just what nf_chart_at_beat gives.
    double delay; // The seconds of pause that end at `at`.
    bool skipped; // A warp passes over it.
} nf_sm_cursor;

void nf_sm_advance(nf_sm_cursor *cursor, int64_t row);

// negative_bpms.c

// Fills `timing` from an .sm file's tempos and stops, with a warp wherever they take the clock
// backwards. The first tempo must be on row 0, and none may be 0.
void nf_sm_warps_from_negatives(const nf_sm_entries *bpms, const nf_sm_entries *stops,
                                nf_timing *timing);

// rows.c

void nf_sm_read_rows(nf_sm_reader *in);

// keysounds.c

// Until this has run, a cue's `sound` is a place in #KEYSOUNDS.
void nf_sm_read_keysounds(nf_sm_reader *in);

// scrolling.c

void nf_sm_read_scrolling(nf_sm_reader *in); // After the rows.
