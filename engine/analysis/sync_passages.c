#include "analysis/sync_passages.h"

// The notes are judged in windows that overlap by half. People do chart a bar or two off the beat,
// so it takes several windows in a row to make a passage.
enum { MIN_NOTES = 16, MIN_SECONDS = 6, MIN_WINDOWS = 3, MAX_WINDOWS_IN_STEP = 5 };
enum { TOLERANCE_MS = 30, MAX_SHIFT_MS = 300, STEP_MS = 6, MAX_TEMPO_STEPS = 100 };

#define MAX_TEMPO_ERROR 0.15

typedef struct window {
    const double *notes;
    size_t count;
} window;

// The mean strength at the notes, once they are stretched about their middle and shifted.
static double fit(const nf_curve *strength, window w, double stretch, double shift)
{
    const double middle = (w.notes[0] + w.notes[w.count - 1]) / 2;
    double sum = 0;
    for (size_t i = 0; i < w.count; i++) {
        sum += nf_curve_at(strength, w.notes[i] + (w.notes[i] - middle) * stretch + shift);
    }
    return sum / (double)w.count;
}

static double best_fit_near(const nf_curve *strength, window w, double stretch, double shift,
                            int reach_ms)
{
    double best = 0;
    for (int ms = -reach_ms; ms <= reach_ms; ms += STEP_MS) {
        best = fmax(best, fit(strength, w, stretch, shift + ms / 1000.0));
    }
    return best;
}

static double best_fit_at_any_tempo(const nf_curve *strength, window w, double shift)
{
    const double half = (w.notes[w.count - 1] - w.notes[0]) / 2;
    const int steps =
        (int)fmin(MAX_TEMPO_ERROR * half / (2 * STEP_MS / 1000.0), MAX_TEMPO_STEPS) + 1;
    double best = 0;
    for (int i = -steps; i <= steps; i++) {
        best = fmax(best,
                    best_fit_near(strength, w, MAX_TEMPO_ERROR * i / steps, shift, MAX_SHIFT_MS));
    }
    return best;
}

typedef enum verdict { IN_SYNC, OUT_OF_SYNC, UNCLEAR } verdict;

// Notes on a voice or a soft instrument fit poorly wherever they are put. So a window is out only
// if, at another tempo or offset, it would fit far better, and about as well as the song does.
static verdict judge(const nf_curve *strength, window w, double shift, double song_fit)
{
    const double as_written = best_fit_near(strength, w, 0, shift, TOLERANCE_MS);
    if (as_written >= 0.7 * song_fit) {
        return IN_SYNC;
    }
    const double moved = best_fit_at_any_tempo(strength, w, shift);
    return as_written < 0.45 * moved && moved > 0.8 * song_fit ? OUT_OF_SYNC : UNCLEAR;
}

static window window_from(const double *notes, size_t available)
{
    window w = {notes, NF_MIN(available, MIN_NOTES)};
    while (w.count < available && notes[w.count - 1] - notes[0] < MIN_SECONDS) {
        w.count++;
    }
    return w;
}

// What has been seen since the notes were last in sync for long. A chart at the wrong tempo passes
// in and out of step with the music, and that is all one passage.
typedef struct candidate {
    int out_in_a_row, in_sync_since;
    bool is_open, is_confirmed;
    double from, until;
} candidate;

static void extend(candidate *c, window w)
{
    c->from = c->is_open ? c->from : w.notes[0];
    c->until = w.notes[w.count - 1];
    c->is_open = true;
    c->in_sync_since = 0;
    c->is_confirmed = ++c->out_in_a_row >= MIN_WINDOWS || c->is_confirmed;
}

static void finish(candidate *c, nf_sync_passages *found)
{
    found->count += c->is_confirmed;
    if (c->is_confirmed && nf_us(c->until - c->from) > found->until_us - found->from_us) {
        found->from_us = nf_us(c->from);
        found->until_us = nf_us(c->until);
    }
    *c = (candidate){0};
}

nf_sync_passages nf_sync_passages_find(const nf_curve *strength, const double *notes, size_t count,
                                       double shift, double song_fit)
{
    nf_sync_passages found = {0};
    candidate current = {0};
    for (size_t first = 0; first + MIN_NOTES / 2 < count;) {
        const window w = window_from(notes + first, count - first);
        const verdict v = judge(strength, w, shift, song_fit);
        if (v == OUT_OF_SYNC) {
            extend(&current, w);
        } else if (v == IN_SYNC && ++current.in_sync_since >= MAX_WINDOWS_IN_STEP) {
            finish(&current, &found);
        } else {
            current.out_in_a_row = 0;
        }
        first += first + w.count == count ? w.count : w.count / 2;
    }
    finish(&current, &found);
    return found;
}
