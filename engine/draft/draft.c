#include "draft/draft.h"

#include "chart/summary.h"
#include "draft/fingering.h"
#include "rating/difficulty.h"

enum { TRIALS = 12 };

static const nf_passage whole_song = {-NF_FOREVER, NF_FOREVER};

typedef struct search {
    nf_rhythm_source source;
    nf_chart blank; // It has only the lanes, and owns nothing.
    nf_density best;
    double best_error;
} search;

static nf_notes notes_at(const search *s, nf_density density, const nf_chart *chart,
                         nf_passage passage)
{
    nf_draft_rows rows = nf_rhythm_make(&s->source, density);
    const nf_notes notes = nf_finger_rows(s->source.music, &rows, chart, passage);
    free(rows.items);
    return notes;
}

static bool is_too_hard(search *s, nf_density density)
{
    nf_chart trial = s->blank;
    trial.notes = notes_at(s, density, &s->blank, whole_song);
    const double error = nf_chart_rating(&trial) - s->source.rating;
    if (fabs(error) < s->best_error && trial.notes.count > 0) {
        s->best = density;
        s->best_error = fabs(error);
    }
    free(trial.notes.items);
    return error > 0;
}

// Between what people chart for feet and for fingers.
static double usual_chords(double rating)
{
    return NF_CLAMP(0.002 * rating * rating, 0.02, 0.4);
}

// First the rows are varied. If even all that are worth playing are too easy, so are the chords.
static void find_density(search *s)
{
    nf_density low = {0, usual_chords(s->source.rating)}, high = low;
    high.candidates = s->source.candidates.count;
    if (!is_too_hard(s, high)) {
        low = high;
        high.chords = 3 * low.chords + 0.1;
    }
    for (int trial = 0; trial < TRIALS; trial++) {
        const nf_density middle = {(low.candidates + high.candidates + 1) / 2,
                                   (low.chords + high.chords) / 2};
        *(is_too_hard(s, middle) ? &high : &low) = middle;
    }
}

static search start_search(const nf_music *music, const nf_network *network, const nf_chart *chart,
                           double rating)
{
    const int keys = nf_keys_without_scratch(chart->keys, chart->scratch_lanes);
    rating = fmin(fmax(rating, NF_MIN_DRAFT_RATING), NF_MAX_DRAFT_RATING);
    return (search){.source = nf_rhythm_source_make(music, network, keys, rating),
                    .blank = {.keys = chart->keys, .scratch_lanes = chart->scratch_lanes},
                    .best_error = INFINITY};
}

static search search_for(const nf_music *music, const nf_network *network, const nf_chart *chart,
                         double rating)
{
    search s = start_search(music, network, chart, rating);
    find_density(&s);
    return s;
}

nf_notes nf_draft_song(const nf_music *music, const nf_network *network, const nf_chart *chart,
                       double rating)
{
    search s = search_for(music, network, chart, rating);
    const nf_notes notes = notes_at(&s, s.best, &s.blank, whole_song);
    nf_rhythm_source_free(&s.source);
    return notes;
}

nf_notes nf_draft_in_style(const nf_music *music, const nf_network *network, const nf_chart *chart,
                           nf_draft_style style, size_t most_notes)
{
    search s = start_search(music, network, chart, style.rating);
    const double rows = fmin((double)nf_rhythm_likeliest_count(&s.source),
                             ceil((double)most_notes / (1 + style.chords)));
    const double chords = fmin(style.chords, (double)most_notes / fmax(rows, 1) - 1);
    const nf_notes notes =
        notes_at(&s, (nf_density){(size_t)rows, fmax(chords, 0)}, &s.blank, whole_song);
    nf_rhythm_source_free(&s.source);
    return notes;
}

// A passage that was asked for gets notes even where a whole draft would rest: a third as many for
// its length as the song has, if it has that many worth playing.
static size_t candidates_for(const search *s, nf_passage passage)
{
    const nf_slots *slots = &s->source.music->slots;
    size_t inside = 0, taken = 0;
    NF_EACH (const nf_slot, slot, slots->all) {
        inside += slot->at.us >= passage.from_us && slot->at.us < passage.until_us;
    }
    for (size_t found = 0; taken < s->source.candidates.count &&
                           3 * found * slots->all.count < inside * s->best.candidates;
         taken++) {
        const int64_t us = slots->all.items[s->source.candidates.items[taken]].at.us;
        found += us >= passage.from_us && us < passage.until_us;
    }
    return NF_MAX(taken, s->best.candidates);
}

nf_notes nf_draft_passage(const nf_onsets *onsets, const nf_chart *chart, int64_t from_us,
                          int64_t until_us, double rating)
{
    const nf_passage passage = {from_us, until_us};
    nf_music music = nf_music_measure(onsets, chart);
    search s = search_for(&music, &nf_fitted_network, chart, rating);
    const nf_density density = {candidates_for(&s, passage), s.best.chords};
    const nf_notes notes = notes_at(&s, density, chart, passage);
    nf_rhythm_source_free(&s.source);
    nf_music_free(&music);
    return notes;
}
