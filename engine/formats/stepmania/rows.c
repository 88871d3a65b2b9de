// Reads the measures of a chart's #NOTES.
#include "formats/stepmania/placer.h"

enum { MAX_PLAYERS = 4 };

static void place_measure(nf_sm_placer *p, const nf_sm_measure *measure, int64_t first_row)
{
    uint32_t line = UINT32_MAX;
    NF_EACH (const nf_sm_cell, cell, measure->cells) {
        if (cell->line != line) {
            line = cell->line;
            nf_sm_placer_move(
                p, first_row + llrint((double)line * NF_SM_ROWS_PER_MEASURE / measure->lines));
        }
        if (!nf_sm_placer_add(p, cell)) {
            return;
        }
    }
    if (measure->cells.count > NF_SM_MAX_CELLS) {
        nf_source_error(&p->in->source, nf_sm_offset(&p->in->source, NF_LAST(measure->cells).at),
                        "this measure has more notes than the limit of 1,000,000");
    }
}

// One player's measures, which outside co-op charts are all of them.
static void read_part(nf_sm_placer *p, nf_sm_span *rows, nf_sm_measure *measure)
{
    nf_sm_placer_rewind(p);
    measure->ends_part = false;
    for (int64_t row = 0; rows->start < rows->end && !measure->ends_part && !p->in->source.errors;
         row += NF_SM_ROWS_PER_MEASURE) {
        nf_sm_scan_measure(rows, p->in->chart->keys, p->in->may_be_coop, measure);
        place_measure(p, measure, row);
    }
}

void nf_sm_read_rows(nf_sm_reader *in)
{
    nf_sm_placer p = {.in = in, .fakes = nf_sm_read_list(in, NF_SM_FAKES)};
    nf_sm_measure measure = {0};
    nf_sm_span rows = in->tags.of[NF_SM_NOTES];
    for (int player = 0; player < MAX_PLAYERS; player++) {
        read_part(&p, &rows, &measure);
    }
    nf_sm_placer_finish(&p);
    if (measure.ends_part) {
        nf_source_warn(&in->source, nf_sm_offset(&in->source, rows.start - 1),
                       "the notes of players after the fourth are left out");
    }
    if (measure.unknown_cell) {
        nf_source_warn(
            &in->source, nf_sm_offset(&in->source, measure.unknown_cell),
            "this cell is not {type|look|fake|0}, so it and any like it are read as empty");
    }
    free(measure.cells.items);
    free(p.fakes.items);
}
