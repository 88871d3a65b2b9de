#include "analysis/pauses.h"

#include "analysis/knots.h"

enum { SLOTS = 8 }; // The half beats of a bar.

// Where the steady section before a pause ends, and the one after it starts.
typedef struct gap {
    const nf_knot *before, *after;
    double last, next; // The beats on either side, each on its own section's line.
    double fit;        // Of the two lines, from the end of one section to the start of the other.
} gap;

// The strength on a section's line at the half beats from one time up to another.
static double fit_between(const nf_knot *line, double from, double until, const nf_curve *strength)
{
    const double step = nf_knot_period(line) / 2;
    const double first = line->seconds + ceil((from - line->seconds) / step) * step;
    double sum = 0;
    for (int i = 0; first + i * step < until; i++) {
        sum += nf_curve_at(strength, first + i * step);
    }
    return sum;
}

// The whole beat on a section's line that is the last before a time.
static double beat_before(const nf_knot *line, double seconds)
{
    return floor(line->beat + (seconds - line->seconds) / nf_knot_period(line));
}

static bool is_empty(const nf_knot *line, double beat, const nf_curve *strength)
{
    return nf_curve_at(strength, nf_knot_seconds(line, beat)) +
               nf_curve_at(strength, nf_knot_seconds(line, beat + 0.5)) <
           1;
}

// Finds the best moment to pass from one line to the other, and the clear beats nearest to it.
static gap place_pause(const nf_knot *before, const nf_knot *after, const nf_curve *strength)
{
    const double step = nf_knot_period(before) / 4;
    const double from = before[1].seconds - step / 2;
    const double until = after->seconds - step / 2;
    gap best = {before, after, .fit = -INFINITY};
    double moment = from;
    for (int i = 0; from + i * step <= until; i++) {
        const double at = from + i * step;
        const double fit =
            fit_between(before, from, at, strength) + fit_between(after, at, until, strength);
        if (fit > best.fit) {
            best.fit = fit;
            moment = at;
        }
    }
    best.last = beat_before(before, moment);
    best.next = beat_before(after, moment) + 1;
    while (best.last > before->beat + 1 && best.last > before[1].beat - SLOTS &&
           is_empty(before, best.last, strength)) {
        best.last--;
    }
    while (best.next < after[1].beat - 1 && best.next < after->beat + SLOTS &&
           is_empty(after, best.next, strength)) {
        best.next++;
    }
    // There must be room for one beat.
    best.next += nf_knot_seconds(after, best.next) < nf_knot_seconds(before, best.last + 0.75);
    return best;
}

// Whether what the tracker put between two sections is only its way across a pause: it is not a
// step from one tempo to the other, and it has no attacks of its own.
static bool find_pause(const nf_knot *before, const nf_knot *after, const nf_curve *strength,
                       gap *out)
{
    enum { MIN_SECTION = 8, MAX_CROSSING = 24 };
    const double beats = after->beat - before[1].beat;
    const double period = (after->seconds - before[1].seconds) / beats;
    const double longer = fmax(nf_knot_period(before), nf_knot_period(after));
    const double shorter = fmin(nf_knot_period(before), nf_knot_period(after));
    if (fmin(nf_knot_beats(before), nf_knot_beats(after)) < MIN_SECTION || beats > MAX_CROSSING ||
        (period < 1.015 * longer && period > shorter / 1.015)) {
        return false;
    }
    double tracked = 0;
    for (const nf_knot *knot = before + 1; knot < after; knot++) {
        tracked += nf_knot_fit(knot, strength);
    }
    *out = place_pause(before, after, strength);
    return out->fit > tracked - 4;
}

// What starts on each half beat of a bar, less what starts on all of them.
typedef struct pattern {
    nf_spectrum slots[SLOTS];
} pattern;

// Of the bars on one side of the beat at `origin`, which is slot 0. `direction` is -1 or 1.
static pattern bar_pattern(const nf_onsets *onsets, const nf_tracked_beats *beats, double origin,
                           int direction)
{
    enum { BARS = 12 };
    pattern sum = {0};
    for (int i = 0; i < BARS * SLOTS; i++) {
        const int slot = i + (direction < 0 ? -BARS * SLOTS : 0);
        const double at = nf_tracked_beat_at(beats, origin + slot / 2.0).seconds;
        const nf_spectrum old = nf_onsets_spectrum(onsets, at - 0.07, at - 0.02);
        const nf_spectrum now = nf_onsets_spectrum(onsets, at, at + 0.07);
        for (int band = 0; band < NF_BANDS; band++) {
            const float rise = fmaxf(0, sqrtf(now.bands[band]) - sqrtf(old.bands[band]));
            for (int other = 0; other < SLOTS; other++) {
                sum.slots[other].bands[band] += rise * ((other == i % SLOTS) - 1.0F / SLOTS);
            }
        }
    }
    return sum;
}

// By how many half beats, within a bar, `after` is further on than `before`.
static int slots_apart(const pattern *before, const pattern *after)
{
    int best_shift = 0;
    double best = -INFINITY;
    for (int shift = 0; shift < SLOTS; shift++) {
        double likeness = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            for (int band = 0; band < NF_BANDS; band++) {
                likeness += after->slots[slot].bands[band] *
                            before->slots[(slot + shift) % SLOTS].bands[band];
            }
        }
        if (likeness > best) {
            best = likeness;
            best_shift = shift;
        }
    }
    return best_shift;
}

// How many beats to count across a pause: the most that fit in it and keep the bars in step, or
// failing that the beats.
static double beats_across(const gap *p, const nf_tracked_beats *beats, const nf_onsets *onsets)
{
    const pattern before = bar_pattern(onsets, beats, p->last, -1);
    const pattern after = bar_pattern(onsets, beats, p->next, 1);
    const double apart = slots_apart(&before, &after) / 2.0;
    const double seconds = nf_knot_seconds(p->after, p->next) - nf_knot_seconds(p->before, p->last);
    const double room = seconds / nf_knot_period(p->before) + 0.25; // The music may skip a little.
    const double in_bars = apart + 4 * floor((room - apart) / 4);
    return in_bars > 0 ? in_bars : apart + floor(room - apart);
}

// Copies the tracked beats from `position` up to `end`. Returns the position of the next.
static double copy_beats(nf_tracked_beats *to, const nf_tracked_beats *from, double position,
                         double end)
{
    while (position < end) {
        NF_PUSH(*to, nf_tracked_beat_at(from, position++));
    }
    return position;
}

// The same for beats on a section's line. They count as clear, which holds the next fit to them.
static double copy_line(nf_tracked_beats *to, const nf_knot *line, double position, double end)
{
    while (position < end) {
        NF_PUSH(*to, (nf_tracked_beat){nf_knot_seconds(line, position++), nf_knot_period(line),
                                       .clarity = 1});
    }
    return position;
}

// Whether a pause follows the section that starts at `before`.
static bool find_pause_after(const nf_knots *knots, const nf_knot *before, const nf_curve *strength,
                             gap *out)
{
    enum { MAX_SECTIONS_ACROSS = 3 };
    for (int across = 1; across <= MAX_SECTIONS_ACROSS && across + 1 < &NF_LAST(*knots) - before;
         across++) {
        if (find_pause(before, before + across + 1, strength, out)) {
            return true;
        }
    }
    return false;
}

void nf_mend_pauses(nf_tracked_beats *beats, const nf_onsets *onsets, const nf_curve *strength)
{
    enum { MARGIN = 4 }; // The beats on each side of a pause that are taken from the lines.
    nf_knots knots = nf_knots_fit(beats, strength);
    nf_tracked_beats mended = {0};
    double position = 0; // Of the next beat. It is a half where the tracker changed sides.
    NF_EACH (const nf_knot, knot, knots) {
        gap p;
        if (find_pause_after(&knots, knot, strength, &p)) {
            const double across = beats_across(&p, beats, onsets);
            position =
                copy_beats(&mended, beats, position, fmin(p.last - MARGIN, p.before[1].beat));
            position = copy_line(&mended, p.before, position, p.last + across);
            position += p.next - p.last - across;
            position = copy_line(&mended, p.after, position, fmax(p.next + MARGIN, p.after->beat));
            knot = p.after - 1;
        }
    }
    copy_beats(&mended, beats, position, (double)beats->count);
    free(knots.items);
    free(beats->items);
    *beats = mended;
}
