#include "rating/rows.h"

#define CHORD_US (3 * NF_MS) // Files round their times, so a chord's notes may be this far apart.

// The long notes that are under way.
typedef struct holding {
    uint32_t lanes;
    int64_t until_us[NF_MAX_KEYS];
} holding;

static void release_until(holding *h, int64_t us)
{
    for (int lane = 0; h->lanes >> lane; lane++) {
        if (h->until_us[lane] <= us) {
            h->lanes &= ~(1U << lane);
        }
    }
}

static void add_note(nf_note_row *row, const nf_note *note, holding *h)
{
    const uint32_t bit = 1U << note->lane;
    row->size += !(row->lanes & bit);
    row->lanes |= bit;
    if (nf_note_is_long(note)) {
        row->has_long_note = true;
        h->lanes |= bit;
        h->until_us[note->lane] = note->end.us;
    }
}

nf_note_rows nf_note_rows_of(const nf_chart *chart)
{
    nf_note_rows rows = {0};
    holding h = {0};
    NF_RESERVE(rows, chart->notes.count);
    for (uint32_t i = 0; i < chart->notes.count; i++) {
        const nf_note *note = &chart->notes.items[i];
        if (note->type == NF_MINE) {
            continue;
        }
        const int64_t gap_us = rows.count > 0 ? note->start.us - NF_LAST(rows).us : NF_FOREVER;
        if (gap_us > CHORD_US) {
            release_until(&h, note->start.us + CHORD_US);
            rows.items[rows.count++] =
                (nf_note_row){.us = note->start.us, .gap_us = gap_us, .first = i, .held = h.lanes};
        }
        add_note(&NF_LAST(rows), note, &h);
        NF_LAST(rows).end = i + 1;
    }
    return rows;
}
