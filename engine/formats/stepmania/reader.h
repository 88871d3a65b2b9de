// What the parts of the StepMania reader share.
#pragma once
#include "formats/common/import.h"
#include "formats/stepmania/grid.h"
#include "formats/stepmania/tags.h"

typedef struct nf_sm_reader {
    nf_source source;
    bool is_ssc;
    bool is_old_ssc; // Before #VERSION 0.7.
    bool is_dwi;
    bool without_cues;
    int64_t pack_offset_us;
    const char *const *tag_names; // What the file calls each tag.
    nf_text buffer;               // For nf_sm_text.
    // The file's totals so far, for its limits.
    size_t notes, entries, shared_bytes;
    bool warned_of[NF_SM_TAGS];
    const nf_sm_tags *song_tags;
    nf_chart song_timing; // Zeroed until #BGCHANGES needs it.
    // The chart being read, and its tags with the song's filled in.
    nf_chart *chart;
    bool may_be_coop;
    nf_sm_tags tags;
} nf_sm_reader;

// details.c

void nf_sm_read_details(nf_sm_reader *in);
// Names the song's last chart, which is the one being read.
void nf_sm_name_chart(nf_sm_reader *in, const nf_song *song);

// lists.c

// Far past what any gimmick needs, and small enough that products of such values stay finite.
#define NF_SM_LARGEST_VALUE 1e12

// Only once for each tag, since every chart may read the same one.
void nf_sm_warn(nf_sm_reader *in, nf_sm_tag tag, const char *at, const char *message);

// `beat=value`, or with up to two more values. Those left out are 0.
typedef struct nf_sm_entry {
    int64_t row;
    double values[3];
    bool is_before_zero; // As it was written, though it may round to row 0.
} nf_sm_entry;

typedef NF_ARRAY(nf_sm_entry) nf_sm_entries;

void nf_sm_sort_entries(nf_sm_entries *entries);
// Counts timing entries towards the file's limit. False, with an error, once it is past that.
bool nf_sm_count_entries(nf_sm_reader *in, size_t count, const char *at);
// In order of row, and of writing within a row. The caller frees the items.
nf_sm_entries nf_sm_read_list(nf_sm_reader *in, nf_sm_tag tag);
// `fallback` if the tag is absent or empty, or, with a warning, if it is no number.
double nf_sm_read_number(nf_sm_reader *in, nf_sm_tag tag, double fallback);

// timing.c

void nf_sm_read_timing(nf_sm_reader *in); // Builds the chart's tempo map.
// Puts beat 0 at `written_us`, plus `implied_us` and the pack's offset.
void nf_sm_set_offset(nf_sm_reader *in, int64_t written_us, int64_t implied_us);
// Sets the chart's tempos and stops from sorted lists, whose items it frees.
void nf_sm_set_tempos(nf_sm_reader *in, nf_sm_entries bpms, nf_sm_entries stops);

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

// dwi_steps.c

// `right` is the second pad's steps, in a chart of eight lanes.
void nf_sm_read_dwi_steps(nf_sm_reader *in, nf_sm_span left, nf_sm_span right);

// keysounds.c

// Until this has run, a cue's `sound` is a place in #KEYSOUNDS.
void nf_sm_read_keysounds(nf_sm_reader *in);

// scrolling.c

void nf_sm_read_scrolling(nf_sm_reader *in); // After the rows.

// bgchanges.c

void nf_sm_read_bgchanges(nf_sm_reader *in); // After the timing.
