// The measures of #NOTES, each with no more rows than it needs.
#include "formats/stepmania/writer.h"

enum { NO_SOUND = -1, KEYSOUND = '\0' };

// A note or sound to put in a cell. Of two for the same cell, the first listed wins.
typedef struct cell_request {
    int64_t row;
    int lane;    // NF_NO_LANE for any that is free.
    char symbol; // KEYSOUND for one that joins the note there.
    int sound;
} cell_request;

typedef NF_ARRAY(cell_request) cell_requests;

static int by_row(const void *a, const void *b)
{
    return NF_COMPARE(((const cell_request *)a)->row, ((const cell_request *)b)->row);
}

static cell_requests requests_of(const nf_chart *chart, size_t first_sound, nf_export *out)
{
    static const char symbols[] = "124ML"; // In the order of nf_note_type.
    cell_requests all = {0};
    NF_EACH (const nf_note, note, chart->notes) {
        NF_PUSH(all, (cell_request){nf_sm_row(note->start.beat), note->lane, symbols[note->type],
                                    NO_SOUND});
        if (nf_note_is_long(note)) {
            NF_PUSH(all, (cell_request){nf_sm_row(note->end.beat), note->lane, '3', NO_SOUND});
        }
    }
    NF_EACH (const nf_note, fake, chart->fakes) {
        nf_export_add_loss(out, fake->type != NF_TAP,
                           "fake holds, mines and lifts become fake taps");
        NF_PUSH(all, (cell_request){nf_sm_row(fake->start.beat), fake->lane, 'F', NO_SOUND});
    }
    NF_EACH (const nf_cue, cue, chart->cues) {
        if (nf_cue_is_whole_file(chart, cue)) {
            nf_export_add_loss(out, cue->volume != 1, "sounds with a volume play as recorded");
            NF_PUSH(all, (cell_request){nf_sm_row(cue->at.beat), cue->lane,
                                        cue->lane == NF_NO_LANE ? 'K' : KEYSOUND,
                                        (int)(first_sound + cue->sound)});
        }
    }
    NF_SORT(all, by_row);
    return all;
}

static void place_request(cell_request *cells, int keys, const cell_request *next, nf_export *out)
{
    int lane = NF_MAX(next->lane, 0);
    while (next->lane == NF_NO_LANE && cells[lane].symbol && lane + 1 < keys) {
        lane++;
    }
    cell_request *cell = &cells[lane];
    if (next->symbol == KEYSOUND) {
        const bool has_room =
            cell->symbol && strchr("124L", cell->symbol) && cell->sound == NO_SOUND;
        nf_export_add_loss(out, !has_room,
                           "keysounds that have no note to themselves are left out");
        cell->sound = has_room ? next->sound : cell->sound;
    } else if (!cell->symbol) {
        *cell = *next;
    } else {
        nf_export_add_loss(
            out, 1,
            next->symbol == 'K'
                ? "background sounds with no free lane on their row are left out"
                : "fakes and notes on the same row as another in their lane are left out");
    }
}

// Writes the requests on this row, and returns the first of the rest.
static const cell_request *write_row(nf_text *text, int keys, int64_t row, const cell_request *next,
                                     nf_export *out)
{
    static const char empty_row[NF_MAX_KEYS + 2] = "000000000000000000\n";
    if (next->row != row) {
        nf_text_add(text, empty_row + NF_MAX_KEYS - keys);
        return next;
    }
    cell_request cells[NF_MAX_KEYS] = {0};
    for (; next->row == row; next++) {
        place_request(cells, keys, next, out);
    }
    for (const cell_request *cell = cells; cell < cells + keys; cell++) {
        nf_text_add_bytes(text, cell->symbol ? &cell->symbol : "0", 1);
        if (cell->symbol && cell->sound != NO_SOUND) {
            nf_text_printf(text, "[%d]", cell->sound);
        }
    }
    nf_text_add(text, "\n");
    return next;
}

// The longest of the usual steps that lands on every request before `end`.
static int step_for(const cell_request *next, int64_t end)
{
    static const int steps[] = {48, 24, 16, 12, 8, 6, 4, 3, 1};
    for (const int *step = steps;; step++) {
        const cell_request *at = next;
        while (at->row < end && at->row % *step == 0) {
            at++;
        }
        if (at->row >= end) {
            return *step;
        }
    }
}

void nf_sm_write_rows(nf_text *text, const nf_chart *chart, size_t first_sound, nf_export *out)
{
    cell_requests all = requests_of(chart, first_sound, out);
    NF_PUSH(all, (cell_request){.row = INT64_MAX}); // A sentinel.
    const cell_request *next = all.items;
    for (int64_t row = 0; row == 0 || next->row < INT64_MAX;) {
        const int64_t end = row + NF_SM_ROWS_PER_MEASURE;
        nf_text_add(text, row > 0 ? ",\n" : "");
        for (const int step = step_for(next, end); row < end; row += step) {
            next = write_row(text, chart->keys, row, next, out);
        }
    }
    free(all.items);
}
