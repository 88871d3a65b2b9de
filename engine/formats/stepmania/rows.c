// Turns a chart's measures into notes, fakes and cues.
#include "formats/stepmania/measure.h"
#include "formats/stepmania/reader.h"

// A hold or roll that waits for its tail.
typedef struct head {
    bool open;
    nf_notes *list; // Where it was put. NULL if a warp skipped it.
    size_t index;
} head;

typedef struct placer {
    nf_sm_reader *in;
    nf_sm_cursor cursor;
    nf_sm_entries fakes;
    size_t fakes_begun;
    int64_t fake_until; // The row on which those that have begun have all ended.
    nf_sm_place place;  // Of the row being placed.
    nf_notes *list;     // Where that row's notes go. NULL if nowhere.
    head heads[NF_MAX_KEYS];
    bool any_tailless;
} placer;

static void move_to(placer *p, int64_t row)
{
    for (; p->fakes_begun < p->fakes.count && p->fakes.items[p->fakes_begun].row <= row;
         p->fakes_begun++) {
        const nf_sm_entry *fake = &p->fakes.items[p->fakes_begun];
        p->fake_until = NF_MAX(p->fake_until, fake->row + nf_sm_row(fake->values[0]));
    }
    nf_chart *chart = p->in->chart;
    p->place = nf_sm_advance(&p->cursor, row);
    p->list = p->place.skipped ? NULL : row < p->fake_until ? &chart->fakes : &chart->notes;
}

static void add_cue(placer *p, const nf_sm_cell *cell, int lane)
{
    if (cell->keysound != NF_SM_NO_KEYSOUND && !p->in->without_cues) {
        NF_PUSH(p->in->chart->cues, (nf_cue){p->place.at, (uint32_t)cell->keysound, 1, lane});
    }
}

// Until its tail comes, a long note ends on no beat.
static bool is_tailless(const nf_note *note)
{
    return isnan(note->end.beat);
}

static void add_note(placer *p, const nf_sm_cell *cell)
{
    static const uint8_t types[] = {
        [NF_SM_TAP] = NF_TAP,   [NF_SM_HOLD] = NF_HOLD, [NF_SM_ROLL] = NF_ROLL,
        [NF_SM_MINE] = NF_MINE, [NF_SM_LIFT] = NF_LIFT, [NF_SM_FAKE] = NF_TAP,
    };
    nf_chart *chart = p->in->chart;
    nf_notes *list = p->list && cell->symbol == NF_SM_FAKE ? &chart->fakes : p->list;
    nf_note note = {.start = p->place.at,
                    .end = p->place.at,
                    .source = nf_sm_offset(&p->in->source, cell->at),
                    .lane = cell->lane,
                    .type = types[cell->symbol]};
    if (nf_note_is_long(&note)) {
        p->any_tailless |= p->heads[cell->lane].open;
        p->heads[cell->lane] = (head){true, list, list ? list->count : 0};
        note.end.beat = NAN;
    }
    if (list) {
        NF_PUSH(*list, note);
    }
    if (list == &chart->notes && note.type != NF_MINE) {
        add_cue(p, cell, cell->lane);
    }
}

static void add_tail(placer *p, head *waiting)
{
    if (waiting->open && waiting->list) {
        nf_note *note = &waiting->list->items[waiting->index];
        bool has_length = p->place.at.us > note->start.us;
        note->end = has_length ? p->place.at : note->start;
        note->type = has_length ? note->type : NF_TAP;
    }
    waiting->open = false;
}

static bool is_within_limits(nf_sm_reader *in, const nf_sm_cell *cell)
{
    const nf_chart *chart = in->chart;
    if (in->notes + chart->notes.count + chart->fakes.count > NF_MAX_NOTES) {
        return nf_source_error(&in->source, nf_sm_offset(&in->source, cell->at),
                               "the file has more notes than the limit of 1,000,000");
    }
    return chart->cues.count <= NF_MAX_CUES ||
           nf_source_error(&in->source, nf_sm_offset(&in->source, cell->at),
                           "the file has more keysounds than the limit of 2,000,000");
}

static void place_measure(placer *p, const nf_sm_measure *measure, int64_t first_row)
{
    uint32_t line = UINT32_MAX;
    NF_EACH (const nf_sm_cell, cell, measure->cells) {
        if (cell->line != line) {
            line = cell->line;
            move_to(p, first_row + llrint((double)line * NF_SM_ROWS_PER_MEASURE / measure->lines));
        }
        if (cell->symbol == NF_SM_TAIL) {
            add_tail(p, &p->heads[cell->lane]);
        } else if (cell->symbol == NF_SM_SOUND) {
            add_cue(p, cell, NF_NO_LANE);
        } else {
            add_note(p, cell);
        }
        if (!is_within_limits(p->in, cell)) {
            return;
        }
    }
    if (measure->cells.count > NF_SM_MOST_CELLS) {
        nf_source_error(&p->in->source, nf_sm_offset(&p->in->source, NF_LAST(measure->cells).at),
                        "this measure has more notes than the limit of 1,000,000");
    }
}

// Returns where the first of them was written, or 0 if there were none.
static uint32_t drop_tailless(nf_notes *notes)
{
    uint32_t first = 0;
    size_t kept = 0;
    NF_EACH (const nf_note, note, *notes) {
        if (!is_tailless(note)) {
            notes->items[kept++] = *note;
        } else if (!first) {
            first = note->source;
        }
    }
    notes->count = kept;
    return first;
}

static void finish_heads(placer *p)
{
    for (size_t lane = 0; lane < NF_COUNT(p->heads); lane++) {
        p->any_tailless |= p->heads[lane].open;
    }
    if (!p->any_tailless) {
        return;
    }
    drop_tailless(&p->in->chart->fakes);
    uint32_t first = drop_tailless(&p->in->chart->notes);
    if (first && !p->in->source.errors) {
        nf_source_warn(&p->in->source, first,
                       "this hold has no tail (3), so it and any like it are left out");
    }
}

void nf_sm_read_rows(nf_sm_reader *in)
{
    placer p = {
        .in = in, .cursor = {.chart = in->chart}, .fakes = nf_sm_read_list(in, NF_SM_FAKES)};
    nf_sm_measure measure = {0};
    nf_sm_span rows = in->tags.of[NF_SM_NOTES];
    for (int64_t row = 0; rows.start < rows.end && !in->source.errors;
         row += NF_SM_ROWS_PER_MEASURE) {
        nf_sm_scan_measure(&rows, in->chart->keys, &measure);
        place_measure(&p, &measure, row);
    }
    finish_heads(&p);
    if (measure.fork_cell) {
        nf_source_warn(&in->source, nf_sm_offset(&in->source, measure.fork_cell),
                       "{...} cells belong to forks of StepMania, and are read as empty");
    }
    free(measure.cells.items);
    free(p.fakes.items);
}
