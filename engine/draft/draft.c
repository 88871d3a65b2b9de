#include "draft/draft.h"

#include "chart/beat_grid.h"

static bool is_free(const nf_chart *chart, int lane, int64_t us, int64_t from_us)
{
    NF_EACH (const nf_note, note, chart->notes) {
        if (note->lane == lane && note->start.us < from_us && note->end.us >= us) {
            return false;
        }
    }
    return true;
}

nf_notes nf_draft_passage(const nf_onsets *onsets, const nf_chart *chart, int64_t from_us,
                          int64_t until_us, double rating)
{
    nf_notes notes = {0};
    if (chart->tempo.count == 0) {
        return notes;
    }
    const int snap = rating < 3 ? 1 : rating < 8 ? 2 : 4;
    for (nf_moment at = nf_grid_step(chart, nf_moment_at(from_us - NF_MS), snap, 1);
         at.us < NF_MIN(until_us, onsets->length_us); at = nf_grid_step(chart, at, snap, 1)) {
        const int lane = (int)(notes.count % (size_t)chart->keys);
        if (at.us >= from_us && is_free(chart, lane, at.us, from_us) &&
            nf_curve_peak_near(&onsets->strength, nf_seconds(at.us), 0.025) > 0.8F) {
            NF_PUSH(notes, (nf_note){.start = at, .end = at, .lane = (uint8_t)lane});
        }
    }
    return notes;
}
