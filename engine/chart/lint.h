// Chart lint: finds notes that are legal but unplayable or probably mistakes. It is one pass over
// the notes with no I/O, so the editor can run it after every edit.
#pragma once
#include "chart/chart.h"

#define NF_UNKNOWN_LENGTH NF_FOREVER
#define NF_MIN_SPACING_US (50 * NF_MS) // From note to note in a lane: 20 presses a second.
#define NF_MIN_GAP_US (25 * NF_MS)     // From the end of a hold to the next note in its lane.
#define NF_MIN_HOLD_US (50 * NF_MS)    // A shorter hold is hidden by its head.

typedef enum nf_lint_kind {
    NF_LINT_BEFORE_MUSIC,
    NF_LINT_PAST_MUSIC,
    NF_LINT_TOO_CLOSE,
    NF_LINT_MINE_TOO_CLOSE,
    NF_LINT_NO_GAP,
    NF_LINT_SHORT_HOLD,
    NF_LINT_KINDS
} nf_lint_kind;

extern const char *const nf_lint_kind_names[]; // NULL-terminated, in enum order.

// For two notes that are too close, the warning is on the later one.
typedef struct nf_lint_warning {
    nf_lint_kind kind;
    int64_t time_us;   // The note's start.
    int64_t amount_us; // The distance or length that is at fault.
    uint32_t source;   // The note's.
    uint8_t lane;
    uint8_t type; // An nf_note_type.
} nf_lint_warning;

typedef NF_ARRAY(nf_lint_warning) nf_lint_warnings;

// In the order of the notes, which must be sorted. `music_us` is the music's length, or
// NF_UNKNOWN_LENGTH. The caller frees the items.
nf_lint_warnings nf_lint_chart(const nf_chart *chart, int64_t music_us);

// Appends the problem and its fix, as in "this tap is only 12 ms after...; move...".
void nf_lint_describe(const nf_lint_warning *warning, nf_text *out);
