#include "formats/common/main_tempo.h"

int nf_tempo_spans_by_bpm(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_tempo_span *)a)->bpm, ((const nf_tempo_span *)b)->bpm);
}

double nf_main_tempo(nf_tempo_spans spans, nf_comparison *order, double if_empty)
{
    NF_SORT(spans, order);
    nf_tempo_span longest = {if_empty, -INFINITY};
    nf_tempo_span total = {0};
    NF_EACH (const nf_tempo_span, next, spans) {
        if (next == spans.items || order(next, &total) != 0) {
            total = (nf_tempo_span){next->bpm, 0};
        }
        total.length += next->length;
        longest = total.length > longest.length ? total : longest;
    }
    free(spans.items);
    return longest.bpm;
}
