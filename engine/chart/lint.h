// What spoils a chart without breaking it. Finding is one pass over the notes and touches nothing
// else, so an editor can do it after every edit.
#pragma once
#include "chart/chart.h"

#define NF_UNKNOWN_LENGTH NF_FOREVER
#define NF_LEAST_SPACING_US (50 * NF_MS) // From note to note in a lane: 20 presses a second.
#define NF_LEAST_GAP_US (25 * NF_MS)     // From the end of a hold to the next note in its lane.
#define NF_LEAST_HOLD_US (50 * NF_MS)    // Any shorter hides behind its own head.

typedef enum nf_finding_kind {
    NF_FINDING_BEFORE_MUSIC,
    NF_FINDING_PAST_MUSIC,
    NF_FINDING_TOO_CLOSE,
    NF_FINDING_MINE_TOO_CLOSE,
    NF_FINDING_NO_GAP,
    NF_FINDING_SHORT_HOLD,
    NF_FINDING_KINDS
} nf_finding_kind;

extern const char *const nf_finding_kind_names[]; // A word list, in the order of the enum.

// Of two notes that are too close, it names the later.
typedef struct nf_finding {
    nf_finding_kind kind;
    int64_t time_us;   // The note's start.
    int64_t amount_us; // The distance or length that is at fault.
    uint32_t source;   // The note's.
    uint8_t lane;
    uint8_t type; // An nf_note_type.
} nf_finding;

typedef NF_ARRAY(nf_finding) nf_findings;

// In the order of the notes, which must be sorted. `music_us` is the music's length, or
// NF_UNKNOWN_LENGTH. The caller frees the items.
nf_findings nf_findings_of(const nf_chart *chart, int64_t music_us);

// Adds what is wrong and how to mend it, as in "this tap is only 12 ms after...; move...".
void nf_finding_describe(const nf_finding *finding, nf_text *out);
