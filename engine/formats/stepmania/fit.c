// Snaps a chart to StepMania's rows, if its own timing allows that.
#include "formats/stepmania/writer.h"

#define FASTEST_BPM 9999999.0 // StepMania takes anything faster for a warp.
#define SLOWEST_BPM 1e-3

static void add_ends(nf_sm_moments *moments, nf_notes *notes)
{
    NF_EACH (nf_note, note, *notes) {
        NF_PUSH(*moments, (nf_sm_place){&note->start});
        NF_PUSH(*moments, (nf_sm_place){&note->end});
    }
}

nf_sm_moments nf_sm_moments_of(nf_chart *chart)
{
    nf_sm_moments moments = {0};
    add_ends(&moments, &chart->notes);
    add_ends(&moments, &chart->fakes);
    NF_EACH (nf_cue, cue, chart->cues) {
        NF_PUSH(moments, (nf_sm_place){&cue->at});
    }
    return moments;
}

int64_t nf_sm_nearest_row(const nf_chart *chart, nf_moment moment)
{
    const double seconds = nf_seconds(moment.us - chart->offset_us);
    const double beat = isnan(moment.beat) ? nf_tempo_beat(&chart->tempo, seconds) : moment.beat;
    return NF_MAX(nf_sm_row(beat), 0);
}

static bool tempo_fits(const nf_tempo *tempo)
{
    NF_EACH (const nf_tempo_point, point, *tempo) {
        if (point->beat < 0 || point->bpm > FASTEST_BPM || point->bpm < SLOWEST_BPM ||
            fabs(nf_sm_beat(nf_sm_row(point->beat)) - point->beat) > NF_BEAT_EPSILON) {
            return false;
        }
    }
    return tempo->count > 0;
}

static int point_against_row(const void *point, const void *row)
{
    return NF_COMPARE(nf_sm_row(((const nf_tempo_point *)point)->beat), *(const int64_t *)row);
}

// We judge a note inside a warp, and StepMania does not.
static bool is_skipped(const nf_tempo *tempo, int64_t row)
{
    const nf_tempo_point *point =
        &tempo->items[NF_UPPER_BOUND(*tempo, &row, point_against_row) - 1];
    return point->warped && !(nf_sm_row(point->beat) == row && point->delay + point->stop > 0);
}

static bool each_note_has_its_rows(const nf_chart *chart)
{
    int64_t free_from[NF_MAX_KEYS] = {0};
    NF_EACH (const nf_note, note, chart->notes) {
        const int64_t head = nf_sm_nearest_row(chart, note->start);
        const int64_t tail = nf_sm_nearest_row(chart, note->end);
        if (head < free_from[note->lane] || (nf_note_is_long(note) && tail <= head) ||
            is_skipped(&chart->tempo, head)) {
            return false;
        }
        free_from[note->lane] = tail + 1;
    }
    return true;
}

static nf_moment on_row(const nf_chart *chart, nf_moment moment)
{
    return nf_chart_at_beat(chart, nf_sm_beat(nf_sm_nearest_row(chart, moment)));
}

bool nf_sm_fit(nf_chart *chart)
{
    bool fits = tempo_fits(&chart->tempo) && each_note_has_its_rows(chart);
    nf_sm_moments moments = nf_sm_moments_of(chart);
    for (size_t i = 0; fits && i < moments.count; i++) {
        fits = llabs(on_row(chart, *moments.items[i].at).us - moments.items[i].at->us) <=
               NF_SM_TOLERANCE_US;
    }
    for (size_t i = 0; fits && i < moments.count; i++) {
        *moments.items[i].at = on_row(chart, *moments.items[i].at);
    }
    free(moments.items);
    return fits;
}
