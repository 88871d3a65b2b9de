// Turns cells, given in order of row, into the notes, fakes and cues of the chart being read.
#pragma once
#include "formats/stepmania/measure.h"
#include "formats/stepmania/reader.h"

// A hold or roll that waits for its tail.
typedef struct nf_sm_head {
    nf_notes *list; // Where it was put. NULL if none is waiting.
    size_t index;
} nf_sm_head;

// Start with only `in` and `fakes` set.
typedef struct nf_sm_placer {
    nf_sm_reader *in;
    nf_sm_entries fakes;
    nf_sm_cursor cursor;
    size_t fakes_begun;
    int64_t fake_until; // The row on which those that have begun have all ended.
    bool in_fake;       // Whether one of them covers the row being placed.
    nf_sm_head heads[NF_MAX_KEYS];
    bool any_tailless;
} nf_sm_placer;

// Goes to row 0, to begin a player's or a pad's part of the chart.
void nf_sm_placer_rewind(nf_sm_placer *p);
void nf_sm_placer_move(nf_sm_placer *p, int64_t row);
// False, with an error, if the file is now past a limit.
bool nf_sm_placer_add(nf_sm_placer *p, const nf_sm_cell *cell);
// Drops the holds that have no tail and the notes past the limit of time, and sorts the rest.
void nf_sm_placer_finish(nf_sm_placer *p);
