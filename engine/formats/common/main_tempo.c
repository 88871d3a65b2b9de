#include "formats/common/main_tempo.h"

// A tempo outside these is a gimmick, however long it lasts.
enum { SLOWEST_SENSIBLE_BPM = 10, FASTEST_SENSIBLE_BPM = 2000 };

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

double nf_main_tempo_of_beats(const nf_chart *chart)
{
    const nf_beat_values *bpms = &chart->timing.bpms;
    double last_beat = 0;
    NF_EACH (const nf_note, note, chart->notes) {
        last_beat = fmax(last_beat, note->end.beat);
    }
    nf_tempo_spans spans = {0};
    NF_EACH (const nf_beat_value, tempo, *bpms) {
        double until = tempo < &NF_LAST(*bpms) ? fmin(tempo[1].beat, last_beat) : last_beat;
        if (until > tempo->beat && tempo->value >= SLOWEST_SENSIBLE_BPM &&
            tempo->value <= FASTEST_SENSIBLE_BPM) {
            NF_PUSH(spans,
                    (nf_tempo_span){tempo->value, (until - tempo->beat) * 60 / tempo->value});
        }
    }
    return nf_main_tempo(spans, nf_tempo_spans_by_bpm, bpms->items[0].value);
}
