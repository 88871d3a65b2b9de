// A chart as the rating sees it: rows of notes that are pressed together, without mines.
#pragma once
#include "chart/chart.h"

typedef struct nf_note_row {
    int64_t us;
    int64_t gap_us;      // Since the row before. NF_FOREVER for the first.
    uint32_t first, end; // A range of the chart's notes, which may have mines among them.
    uint32_t lanes;      // A bit for each lane that is pressed,
    uint32_t held;       // and for each that an earlier long note still holds down.
    uint8_t size;        // How many lanes are pressed.
    bool has_long_note;
    // nf_find_patterns sets the rest.
    uint8_t pattern;  // An nf_skill, or NF_SKILLS.
    bool is_jack;     // It repeats a lane of the row before.
    bool is_offbeat;  // Its gap is not the one before, nor that doubled or halved.
    float repetition; // From 0, to 1 within a long loop such as a roll or a trill.
} nf_note_row;

typedef NF_ARRAY(nf_note_row) nf_note_rows;

nf_note_rows nf_note_rows_of(const nf_chart *chart); // The caller frees the items.
