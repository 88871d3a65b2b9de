#include "analysis/sync.h"

#include "analysis/beat.h"
#include "analysis/sync_passages.h"

enum { MAX_SHIFT_MS = 300, SHIFTS = 2 * MAX_SHIFT_MS + 1, MIN_NOTE_TIMES = 12 };

typedef NF_ARRAY(double) moments;

static int by_value(const void *a, const void *b)
{
    return NF_COMPARE(*(const double *)a, *(const double *)b);
}

// A chord is one moment, and so is anything else too close to be heard apart.
static moments distinct_note_times(const int64_t *note_us, size_t count, int64_t length_us)
{
    moments all = {0};
    for (size_t i = 0; i < count; i++) {
        if (note_us[i] >= 0 && note_us[i] < length_us) {
            NF_PUSH(all, nf_seconds(note_us[i]));
        }
    }
    NF_SORT(all, by_value);
    size_t kept = 0;
    NF_EACH (double, moment, all) {
        if (kept == 0 || *moment - all.items[kept - 1] > 0.02) {
            all.items[kept++] = *moment;
        }
    }
    all.count = kept;
    return all;
}

static double shift_at(int index)
{
    return (index - MAX_SHIFT_MS) / 1000.0;
}

// By how many standard errors the notes fit better at one shift than at another.
static double advantage(const nf_curve *strength, const moments *notes, double shift, double other)
{
    double sum = 0;
    double squares = 0;
    NF_EACH (double, note, *notes) {
        double gain = nf_curve_at(strength, *note + shift) - nf_curve_at(strength, *note + other);
        sum += gain;
        squares += gain * gain;
    }
    return sum / sqrt(squares + 1e-9);
}

static bool is_peak(const double fits[SHIFTS], int index)
{
    enum { WIDTH_MS = 25 };
    for (int i = NF_MAX(index - WIDTH_MS, 0); i <= index + WIDTH_MS && i < SHIFTS; i++) {
        if (fits[i] > fits[index]) {
            return false;
        }
    }
    return true;
}

// Most charts are nearly in sync, so a small shift needs less evidence than a large one.
static bool is_as_good(const nf_curve *strength, const moments *notes, const double fits[SHIFTS],
                       int index, int best)
{
    const bool is_near = abs(index - MAX_SHIFT_MS) <= 50;
    const double share = fits[index] / fits[best];
    return share > (is_near ? 0.9 : 0.97) ||
           (share > 0.5 &&
            advantage(strength, notes, shift_at(best), shift_at(index)) < (is_near ? 3 : 1.5));
}

// The nearest peak that the best does not clearly beat.
static int choose_shift(const nf_curve *strength, const moments *notes, const double fits[SHIFTS])
{
    int best = MAX_SHIFT_MS;
    for (int i = 0; i < SHIFTS; i++) {
        best = fits[i] > fits[best] ? i : best;
    }
    int chosen = best;
    for (int i = 0; i < SHIFTS; i++) {
        if (abs(i - MAX_SHIFT_MS) < abs(chosen - MAX_SHIFT_MS) && fits[i] > 0 && is_peak(fits, i) &&
            is_as_good(strength, notes, fits, i, best)) {
            chosen = i;
        }
    }
    return chosen;
}

static bool changes_tempo(const nf_onsets *onsets)
{
    nf_beat beat = nf_beat_find(onsets);
    const bool changes = nf_beat_changes(&beat);
    nf_beat_free(&beat);
    return changes;
}

// The mean strength at the run of notes that fits best as written.
static double best_run_fit(const nf_curve *strength, const moments *notes)
{
    const size_t run = NF_MIN(notes->count, 32);
    double best = 1; // Any less is chance.
    for (size_t first = 0; first + run <= notes->count; first++) {
        best = fmax(best, nf_curve_mean_at(strength, notes->items + first, run, 0));
    }
    return best;
}

static void find_passage_tempo(const nf_onsets *onsets, nf_sync_passages *passage)
{
    const double margin = 3; // The passage may start and end this much outside the fault.
    double start;
    const nf_onsets part = nf_onsets_part(onsets, nf_seconds(passage->from_us) + margin,
                                          nf_seconds(passage->until_us) - margin, &start);
    nf_beat beat = nf_beat_find(&part);
    passage->tempo_varies = beat.tempo_varies;
    passage->bpm = nf_beat_is_sure(&beat) && !beat.tempo_varies ? beat.bpm : 0;
    nf_beat_free(&beat);
}

static nf_sync measure(const nf_onsets *onsets, const moments *notes)
{
    double fits[SHIFTS];
    for (int i = 0; i < SHIFTS; i++) {
        fits[i] = nf_curve_mean_at(&onsets->strength, notes->items, notes->count, shift_at(i));
    }
    const int chosen = choose_shift(&onsets->strength, notes, fits);
    const double shift = nf_onsets_sharpen(onsets, notes->items, notes->count, shift_at(chosen));
    // Notes that have nothing to do with the music fit it by about 1 / sqrt(count).
    const double fit = fits[chosen];
    nf_sync sync = {
        .late_us = nf_us(shift),
        .is_sure = notes->count >= MIN_NOTE_TIMES && fit > 0.4 &&
                   fit * sqrt((double)notes->count) > 6 && chosen > 0 && chosen < SHIFTS - 1,
    };
    if (sync.is_sure) {
        sync.out = nf_sync_passages_find(&onsets->strength, notes->items, notes->count,
                                         shift_at(chosen), fit);
    } else if (notes->count >= MIN_NOTE_TIMES && changes_tempo(onsets)) {
        // A chart that lacks the changes may fit at no one shift, so take it as it is written.
        sync.out = nf_sync_passages_find(&onsets->strength, notes->items, notes->count, 0,
                                         0.6 * best_run_fit(&onsets->strength, notes));
    }
    if (sync.out.count > 0) {
        find_passage_tempo(onsets, &sync.out);
    }
    return sync;
}

bool nf_sync_measure(const char *audio_path, const int64_t *note_us, size_t count, nf_sync *out,
                     nf_problems *problems)
{
    *out = (nf_sync){0};
    nf_onsets onsets;
    if (!nf_onsets_read(audio_path, NULL, &onsets, problems)) {
        return false;
    }
    moments notes = distinct_note_times(note_us, count, onsets.length_us);
    *out = measure(&onsets, &notes);
    free(notes.items);
    nf_onsets_free(&onsets);
    return true;
}
