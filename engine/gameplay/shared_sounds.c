#include "gameplay/shared_sounds.h"

#include "base/text.h"

#define SAME_TIME_US (2 * NF_MS) // Two files may round one beat differently.

static int cue_against_time(const void *cue, const void *us)
{
    return NF_COMPARE(((const nf_cue *)cue)->at.us, *(const int64_t *)us);
}

static int note_against_time(const void *note, const void *us)
{
    return NF_COMPARE(((const nf_note *)note)->start.us, *(const int64_t *)us);
}

// The cues from `first` up to but not including `end`.
typedef struct cue_range {
    size_t first, end;
} cue_range;

static cue_range cues_near(const nf_chart *chart, int64_t us, int64_t within_us)
{
    const int64_t before_us = us - within_us - 1;
    const int64_t last_us = us + within_us;
    return (cue_range){NF_UPPER_BOUND(chart->cues, &before_us, cue_against_time),
                       NF_UPPER_BOUND(chart->cues, &last_us, cue_against_time)};
}

static const nf_sound *keysound_of(const nf_chart *chart, const nf_note *note)
{
    const cue_range range = cues_near(chart, note->start.us, 0);
    for (size_t i = range.first; i < range.end; i++) {
        if (chart->cues.items[i].lane == note->lane) {
            return &chart->sounds.items[chart->cues.items[i].sound];
        }
    }
    return NULL;
}

const nf_cue *nf_shared_keysound(const nf_chart *lead, const nf_chart *chart, const nf_note *hit)
{
    const nf_sound *wanted = keysound_of(chart, hit);
    const cue_range range = cues_near(lead, hit->start.us, chart == lead ? 0 : SAME_TIME_US);
    const nf_cue *found = NULL;
    for (size_t i = range.first; wanted && i < range.end; i++) {
        const nf_cue *cue = &lead->cues.items[i];
        if (cue->lane != NF_NO_LANE && (!found || cue->lane == hit->lane) &&
            nf_equal_nocase(lead->sounds.items[cue->sound].file, wanted->file)) {
            found = cue;
        }
    }
    return found;
}

const nf_note *nf_shared_hit_sound(const nf_chart *lead, const nf_note *hit)
{
    const int64_t last_us = hit->start.us + SAME_TIME_US;
    const size_t end = NF_UPPER_BOUND(lead->notes, &last_us, note_against_time);
    const nf_note *note = lead->notes.count > 0 ? &lead->notes.items[end - (end > 0)] : NULL;
    return note && !keysound_of(lead, note) ? note : NULL;
}
