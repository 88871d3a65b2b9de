#include "analysis/knots.h"

// In placing the knots, a beat missed by FREE_MISS seconds costs nothing and by twice that costs 1.
#define FREE_MISS 0.007
#define MAX_MISS_COST 6.0
#define KNOT_COST 6.0

// In polishing them, the unit is onset strength, of which a clear attack has about 3.
#define MIN_KNOT_GAIN 6.0
#define HALF_BEAT_COST 3.0

// The cost of a straight line between two beats. It gives up once that reaches `limit`.
static double line_cost(const nf_tracked_beat *beats, size_t from, size_t until, double limit)
{
    enum { STRIDE = 8 }; // Sampling the whole line first finds a bad one sooner.
    const double period = (beats[until].seconds - beats[from].seconds) / (double)(until - from);
    double cost = KNOT_COST;
    for (size_t first = from + 1; first <= from + STRIDE && cost < limit; first++) {
        for (size_t i = first; i < until && cost < limit; i += STRIDE) {
            const double miss =
                beats[from].seconds + (double)(i - from) * period - beats[i].seconds;
            const double excess = NF_MAX(fabs(miss) / FREE_MISS - 1, 0);
            cost += beats[i].clarity * NF_MIN(excess * excess, MAX_MISS_COST);
        }
    }
    return cost;
}

static int by_beat(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_knot *)a)->beat, ((const nf_knot *)b)->beat);
}

// The cheapest of all choices of knots from `first` to `last`, by dynamic programming.
static nf_knots place_knots(const nf_tracked_beat *beats, size_t first, size_t last)
{
    struct {
        double cost;
        size_t previous;
    } *best = nf_alloc(last + 1, sizeof *best);
    for (size_t until = first + 1; until <= last; until++) {
        best[until].previous = until - 1;
        best[until].cost = best[until - 1].cost + KNOT_COST;
        for (size_t from = first; from + 1 < until; from++) {
            const double limit = best[until].cost - best[from].cost;
            const double cost = line_cost(beats, from, until, limit);
            if (cost < limit) {
                best[until].previous = from;
                best[until].cost = best[from].cost + cost;
            }
        }
    }
    nf_knots knots = {0};
    NF_PUSH(knots, (nf_knot){(double)first, beats[first].seconds});
    for (size_t i = last; i > first; i = best[i].previous) {
        NF_PUSH(knots, (nf_knot){(double)i, beats[i].seconds});
    }
    NF_SORT(knots, by_beat);
    free(best);
    return knots;
}

double nf_knot_fit(const nf_knot *knot, const nf_curve *strength)
{
    const double step = nf_knot_period(knot) / 2;
    double sum = 0;
    for (int i = 0; i < 2 * nf_knot_beats(knot); i++) {
        sum += nf_curve_at(strength, knot->seconds + i * step);
    }
    return sum;
}

// Of the sections that touch the knots from `first` to `last`.
static double fit_around(const nf_knots *knots, size_t first, size_t last, const nf_curve *strength)
{
    double sum = 0;
    for (size_t i = first - NF_MIN(first, 1); i <= last && i + 1 < knots->count; i++) {
        const nf_knot *knot = &knots->items[i];
        sum += nf_knot_fit(knot, strength) - (knot->beat == floor(knot->beat) ? 0 : HALF_BEAT_COST);
    }
    return sum;
}

static void move_if_better(nf_knots *knots, size_t index, nf_knot moved, const nf_curve *strength)
{
    const nf_knot old = knots->items[index];
    const double before = fit_around(knots, index, index, strength);
    knots->items[index] = moved;
    if (fit_around(knots, index, index, strength) < before + 0.01) {
        knots->items[index] = old;
    }
}

// Tries a knot at other beats, along each of the two lines that meet at it. A section of a single
// beat holds a pause, and is kept as it is.
static void slide(nf_knots *knots, size_t index, const nf_curve *strength)
{
    static const double distances[] = {-2, -1, -0.5, 0.5, 1, 2};
    const nf_knot *knot = &knots->items[index];
    for (size_t i = 0; i < NF_COUNT(distances); i++) {
        for (const nf_knot *line = knot - 1; line <= knot; line++) {
            const double beat = knot->beat + distances[i];
            if (fmin(beat, knot->beat) - knot[-1].beat > 1 &&
                knot[1].beat - fmax(beat, knot->beat) > 1) {
                move_if_better(knots, index, (nf_knot){beat, nf_knot_seconds(line, beat)},
                               strength);
            }
        }
    }
}

// The tracker's times are whole frames, and it rounds off corners. So the knots from `first` to
// `last` are moved while that puts more strength on the beats.
static void polish(nf_knots *knots, size_t first, size_t last, const nf_curve *strength)
{
    static const double nudges[] = {0.004, 0.004, 0.002, 0.002, 0.002, 0.001, 0.001, 0.0005};
    for (size_t pass = 0; pass < NF_COUNT(nudges); pass++) {
        for (size_t i = first; i <= last; i++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                const nf_knot nudged = {knots->items[i].beat,
                                        knots->items[i].seconds + sign * nudges[pass]};
                move_if_better(knots, i, nudged, strength);
            }
            if (i > 0 && i + 1 < knots->count) {
                slide(knots, i, strength);
            }
        }
    }
}

// Puts `next` in place of a knot and the one after it, if that fits nearly as well.
static bool merge_knots(nf_knots *knots, size_t index, nf_knot next, const nf_curve *strength)
{
    nf_knots fewer = *knots;
    NF_CLONE_ITEMS(fewer);
    fewer.count--;
    memmove(&fewer.items[index], &fewer.items[index + 1], (fewer.count - index) * sizeof next);
    fewer.items[index] = next;
    polish(&fewer, index - 1, index, strength);
    const bool fits = fit_around(&fewer, index - 1, index, strength) >
                      fit_around(knots, index - 1, index + 1, strength) - MIN_KNOT_GAIN;
    free(fits ? knots->items : fewer.items);
    *knots = fits ? fewer : *knots;
    return fits;
}

// Replaces a section by the corner at which the two beside it would meet.
static bool cut_corner(nf_knots *knots, size_t index, const nf_curve *strength)
{
    const nf_knot *knot = &knots->items[index];
    const double apart = nf_knot_seconds(knot + 1, knot->beat) - knot->seconds;
    const double closing = nf_knot_period(knot - 1) - nf_knot_period(knot + 1);
    if (fabs(apart) >= fabs(closing) * (nf_knot_beats(knot) + 2)) {
        return false;
    }
    const double beat = knot->beat + round(2 * apart / closing) / 2;
    return beat > knot[-1].beat + 1 && beat < knot[2].beat - 1 &&
           merge_knots(knots, index, (nf_knot){beat, nf_knot_seconds(knot - 1, beat)}, strength);
}

static void prune(nf_knots *knots, const nf_curve *strength)
{
    for (size_t i = 1; i + 1 < knots->count;) {
        const bool is_gone = (i + 2 < knots->count && cut_corner(knots, i, strength)) ||
                             merge_knots(knots, i, knots->items[i + 1], strength);
        i += !is_gone;
    }
}

// Most music is made at a whole tempo, and a passage of soft attacks can tilt a section off it.
static void prefer_whole_tempo(nf_knots *knots, size_t index, const nf_curve *strength)
{
    enum { MIN_BEATS = 48, PIVOTS = 8 };
    nf_knot *knot = &knots->items[index];
    const nf_knot old[2] = {knot[0], knot[1]};
    const double period = nf_knot_period(knot);
    const double stretch = nf_knot_beats(knot) * (60 / round(60 / period) - period);
    if (nf_knot_beats(knot) < MIN_BEATS || fabs(stretch) > 0.05) {
        return;
    }
    nf_knot best[2] = {knot[0], knot[1]};
    double best_fit =
        fit_around(knots, index, index + 1, strength) - 0.04 * nf_knot_fit(knot, strength);
    for (int pivot = 0; pivot <= PIVOTS; pivot++) {
        knot[0].seconds = old[0].seconds - stretch * pivot / PIVOTS;
        knot[1].seconds = old[1].seconds + stretch * (PIVOTS - pivot) / PIVOTS;
        const double fit = fit_around(knots, index, index + 1, strength);
        if (fit > best_fit) {
            best_fit = fit;
            memcpy(best, knot, sizeof best);
        }
    }
    memcpy(knot, best, sizeof best);
}

nf_knots nf_knots_fit(const nf_tracked_beats *beats, const nf_curve *strength)
{
    enum { MIN_BEATS = 8 };
    const double clear = 0.3;
    size_t first = 0;
    size_t end = beats->count;
    while (first < end && beats->items[first].clarity < clear) {
        first++;
    }
    while (first < end && beats->items[end - 1].clarity < clear) {
        end--;
    }
    if (end - first < MIN_BEATS) {
        return (nf_knots){0};
    }
    nf_knots knots = place_knots(beats->items, first, end - 1);
    polish(&knots, 0, knots.count - 1, strength);
    prune(&knots, strength);
    for (size_t i = 0; i + 1 < knots.count; i++) {
        prefer_whole_tempo(&knots, i, strength);
    }
    return knots;
}
