#include "formats/stepmania/placer.h"

void nf_sm_placer_move(nf_sm_placer *p, int64_t row)
{
    for (; p->fakes_begun < p->fakes.count && p->fakes.items[p->fakes_begun].row <= row;
         p->fakes_begun++) {
        const nf_sm_entry *fake = &p->fakes.items[p->fakes_begun];
        p->fake_until = NF_MAX(p->fake_until, fake->row + nf_sm_row(fake->values[0]));
    }
    p->in_fake = row < p->fake_until;
    nf_sm_advance(&p->cursor, row);
}

static void add_cue(nf_sm_placer *p, const nf_sm_cell *cell, int lane)
{
    if (cell->keysound != NF_SM_NO_KEYSOUND && !p->in->without_cues) {
        NF_PUSH(p->in->chart->cues, (nf_cue){p->cursor.at, (uint32_t)cell->keysound, 1, lane});
    }
}

// Until its tail comes, a long note ends on no beat.
static bool is_tailless(const nf_note *note)
{
    return isnan(note->end.beat);
}

static void add_note(nf_sm_placer *p, const nf_sm_cell *cell)
{
    static const uint8_t types[] = {
        [NF_SM_TAP] = NF_TAP,   [NF_SM_HOLD] = NF_HOLD, [NF_SM_ROLL] = NF_ROLL,
        [NF_SM_MINE] = NF_MINE, [NF_SM_LIFT] = NF_LIFT, [NF_SM_FAKE] = NF_TAP,
    };
    bool is_fake = p->in_fake || cell->is_fake || cell->symbol == NF_SM_FAKE;
    nf_notes *list = is_fake ? &p->in->chart->fakes : &p->in->chart->notes;
    bool is_long = cell->symbol == NF_SM_HOLD || cell->symbol == NF_SM_ROLL;
    if (is_long) {
        p->any_tailless |= p->heads[cell->lane].list != NULL;
        p->heads[cell->lane] = (nf_sm_head){p->cursor.skipped ? NULL : list, list->count};
    }
    if (p->cursor.skipped) {
        return;
    }
    NF_PUSH(*list, (nf_note){.start = p->cursor.at,
                             .end = {p->cursor.at.us, is_long ? NAN : p->cursor.at.beat},
                             .source = nf_sm_offset(&p->in->source, cell->at),
                             .lane = cell->lane,
                             .type = types[cell->symbol]});
    if (!is_fake && cell->symbol != NF_SM_MINE) {
        add_cue(p, cell, cell->lane);
    }
}

static void add_tail(nf_sm_placer *p, nf_sm_head *waiting)
{
    if (waiting->list) {
        nf_note *note = &waiting->list->items[waiting->index];
        bool has_length = p->cursor.at.us > note->start.us;
        note->end = has_length ? p->cursor.at : note->start;
        note->type = has_length ? note->type : NF_TAP;
    }
    waiting->list = NULL;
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

bool nf_sm_placer_add(nf_sm_placer *p, const nf_sm_cell *cell)
{
    if (cell->symbol == NF_SM_TAIL) {
        add_tail(p, &p->heads[cell->lane]);
    } else if (cell->symbol == NF_SM_SOUND) {
        add_cue(p, cell, NF_NO_LANE);
    } else {
        add_note(p, cell);
    }
    return is_within_limits(p->in, cell);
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

void nf_sm_placer_rewind(nf_sm_placer *p)
{
    for (size_t lane = 0; lane < NF_COUNT(p->heads); lane++) {
        p->any_tailless |= p->heads[lane].list != NULL;
    }
    *p = (nf_sm_placer){.in = p->in,
                        .fakes = p->fakes,
                        .cursor = {.chart = p->in->chart},
                        .any_tailless = p->any_tailless};
}

void nf_sm_placer_finish(nf_sm_placer *p)
{
    nf_chart *chart = p->in->chart;
    nf_sm_placer_rewind(p);
    if (p->any_tailless) {
        drop_tailless(&chart->fakes);
        const uint32_t first = drop_tailless(&chart->notes);
        if (first && !p->in->source.errors) {
            nf_source_warn(&p->in->source, first,
                           "this hold has no tail (%s), so it and any like it are left out",
                           p->in->is_dwi ? "a later step in its lane" : "3");
        }
    }
    nf_import_drop_far_notes(&p->in->source, &chart->notes); // Or they would decide the main tempo.
    NF_SORT(chart->notes, nf_note_order);
}
