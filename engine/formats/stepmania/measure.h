// The text of one measure, reduced to its non-empty cells. A row's beat depends on
// how many rows follow it, so nothing can be placed until the measure has ended.
#pragma once
#include "formats/stepmania/records.h"

typedef enum nf_sm_symbol {
    NF_SM_NOTHING,
    NF_SM_TAP,
    NF_SM_HOLD,
    NF_SM_ROLL,
    NF_SM_MINE,
    NF_SM_LIFT,
    NF_SM_FAKE,
    NF_SM_TAIL,
    NF_SM_SOUND,
} nf_sm_symbol;

// No chart within our limits has more cells than this, let alone one measure.
enum { NF_SM_NO_KEYSOUND = -1, NF_SM_MAX_CELLS = 4000000 };

typedef struct nf_sm_cell {
    const char *at;
    uint32_t line; // Which of the measure's rows it is on.
    int32_t keysound;
    uint8_t lane;
    uint8_t symbol; // An nf_sm_symbol.
    bool is_fake;   // Whatever its symbol.
} nf_sm_cell;

typedef struct nf_sm_measure {
    NF_ARRAY(nf_sm_cell) cells;
    uint32_t lines;
    bool ends_part;           // An `&` follows, and then another player's measures.
    const char *unknown_cell; // The first {...} that was not understood, here or earlier.
} nf_sm_measure;

// Takes one measure off the front of `rows`, in place of the one that `measure` held. Gives up
// once it has more than NF_SM_MAX_CELLS. With `is_coop`, StepF2's letters for each player are
// notes.
void nf_sm_scan_measure(nf_sm_span *rows, int keys, bool is_coop, nf_sm_measure *measure);
