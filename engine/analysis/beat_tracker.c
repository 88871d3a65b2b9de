#include "analysis/beat_tracker.h"

#include "analysis/tempo_search.h"

// Time is counted in frames, of which the usual beat has a whole number.
enum { USUAL = 96, SHORTEST = 64, LONGEST = 144, PERIODS = LONGEST - SHORTEST + 1 };
enum { RECENT = LONGEST + 2 };

// In units of nf_beat_fit, which is about 5 for a clear beat and 0, give or take 1, by chance.
#define SLIP_COST 1.0F   // For a beat that comes a frame early or late.
#define BEND_COST 2.5F   // For each frame by which the period changes,
#define JUMP_COST 22.0F  // up to this.
#define PAUSE_COST 28.0F // For starting afresh, at any later time and any tempo.

// A moment in a beat, and how much an attack on it counts.
typedef struct part {
    int twelfths;
    float weight;
} part;

enum { PARTS = 4 };

static const part straight_parts[PARTS] = {{0, 1}, {3, 0.4F}, {6, 1}, {9, 0.4F}};
static const part swung_parts[PARTS] = {{0, 1.2F}, {4, 0.4F}, {6, 0.2F}, {8, 0.8F}};

// How the best sequence comes to have a beat of some period at some frame.
typedef enum move {
    SLIP_EARLY, // The beat before had this period, and ended a frame late,
    ON_TIME,
    SLIP_LATE, // or a frame early.
    FROM_SHORTER,
    FROM_LONGER,
    JUMP,  // From the best period at this frame.
    PAUSE, // From the best period at the best frame so far.
    START,
} move;

typedef struct frame {
    uint8_t moves[PERIODS];
    uint8_t best_period;
    int best_frame; // Of this one and those before.
} frame;

typedef struct tracker {
    const nf_pulse *pulse;
    nf_curve strength; // By frame.
    frame *frames;
    int count;
    float scores[RECENT][PERIODS]; // Of the latest frames, with the beat that starts there.
    float best_score;
    int best_frame;
} tracker;

nf_pulse nf_pulse_measure(const nf_onsets *onsets, bool swings)
{
    const float limit = 5;
    const double hop = 6;
    const nf_curve *strength = &onsets->strength;
    nf_pulse pulse = {nf_curve_make(strength->count, strength->step),
                      nf_curve_make((size_t)(nf_curve_seconds(strength) / hop) + 1, hop)};
    for (size_t i = 0; i < strength->count; i++) {
        pulse.strength.items[i] = limit * tanhf(strength->items[i] / limit);
    }
    for (size_t i = 0; swings && i < pulse.swing.count; i++) {
        double start;
        const nf_onsets around =
            nf_onsets_part(onsets, ((double)i - 1) * hop, ((double)i + 2) * hop, &start);
        pulse.swing.items[i] = nf_search_tempo(&around).swings;
    }
    return pulse;
}

void nf_pulse_free(nf_pulse *pulse)
{
    free(pulse->strength.items);
    free(pulse->swing.items);
}

static const part *parts_at(const nf_pulse *pulse, double seconds)
{
    const double index = NF_CLAMP(seconds / pulse->swing.step, 0, (double)pulse->swing.count - 1);
    return pulse->swing.items[(size_t)index] > 0 ? swung_parts : straight_parts;
}

float nf_beat_fit(const nf_pulse *pulse, double seconds, double period)
{
    const part *parts = parts_at(pulse, seconds);
    float fit = 0;
    for (int i = 0; i < PARTS; i++) {
        fit += parts[i].weight *
               nf_curve_at(&pulse->strength, seconds + period * parts[i].twelfths / 12);
    }
    return fit;
}

// Adds the same for each period, to the nearest frame, which is several times faster.
static void add_fits(const tracker *t, int now, float *scores)
{
    const part *parts = parts_at(t->pulse, now * t->strength.step);
    for (const part *p = parts; p < parts + PARTS; p++) {
        for (int i = 0; i < PERIODS; i++) {
            scores[i] +=
                p->weight * t->strength.items[now + ((SHORTEST + i) * p->twelfths + 6) / 12];
        }
    }
}

static void offer(float *scores, frame *f, int index, float score, move how)
{
    if (score > scores[index]) {
        scores[index] = score;
        f->moves[index] = (uint8_t)how;
    }
}

static void continue_beats(tracker *t, int now, float *scores)
{
    frame *f = &t->frames[now];
    for (int i = 0; i < PERIODS; i++) {
        const int before = now - SHORTEST - i;
        scores[i] = before < 1 ? 0 : t->scores[before % RECENT][i];
        f->moves[i] = before < 1 ? START : ON_TIME;
        if (before >= 1) {
            offer(scores, f, i, t->scores[(before + 1) % RECENT][i] - SLIP_COST, SLIP_EARLY);
            offer(scores, f, i, t->scores[(before - 1) % RECENT][i] - SLIP_COST, SLIP_LATE);
        }
        f->best_period = scores[i] > scores[f->best_period] ? (uint8_t)i : f->best_period;
    }
    if (scores[f->best_period] >= t->best_score) {
        t->best_score = scores[f->best_period];
        t->best_frame = now;
    }
    f->best_frame = t->best_frame;
}

static void change_periods(tracker *t, int now, float *scores)
{
    frame *f = &t->frames[now];
    for (int i = 1; i < PERIODS; i++) {
        offer(scores, f, i, scores[i - 1] - BEND_COST, FROM_SHORTER);
    }
    for (int i = PERIODS - 2; i >= 0; i--) {
        offer(scores, f, i, scores[i + 1] - BEND_COST, FROM_LONGER);
    }
    const float jump = scores[f->best_period] - JUMP_COST;
    const float pause = t->best_score - PAUSE_COST;
    for (int i = 0; i < PERIODS; i++) {
        offer(scores, f, i, NF_MAX(jump, pause), jump >= pause ? JUMP : PAUSE);
    }
}

static void score_frames(tracker *t)
{
    for (int now = 0; now < t->count; now++) {
        float *scores = t->scores[now % RECENT];
        continue_beats(t, now, scores);
        change_periods(t, now, scores);
        add_fits(t, now, scores);
    }
}

static int by_time(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_tracked_beat *)a)->seconds, ((const nf_tracked_beat *)b)->seconds);
}

static nf_tracked_beats trace_back(const tracker *t)
{
    // The last beat starts within a period of the end.
    int now = t->count - 1;
    for (int other = NF_MAX(t->count - LONGEST, 0); other < t->count; other++) {
        const float *scores = t->scores[other % RECENT];
        if (scores[t->frames[other].best_period] >
            t->scores[now % RECENT][t->frames[now].best_period]) {
            now = other;
        }
    }
    nf_tracked_beats beats = {0};
    for (int index = t->frames[now].best_period; t->frames[now].moves[index] != START;) {
        const frame *f = &t->frames[now];
        const move how = f->moves[index];
        if (how == FROM_SHORTER || how == FROM_LONGER) {
            index += how == FROM_LONGER ? 1 : -1;
        } else if (how == JUMP) {
            index = f->best_period;
        } else if (how == PAUSE) {
            now = f->best_frame;
            index = t->frames[now].best_period;
        } else {
            now -= SHORTEST + index + (int)how - ON_TIME;
            const double seconds = now * t->strength.step;
            const double period = (SHORTEST + index) * t->strength.step;
            NF_PUSH(beats, (nf_tracked_beat){seconds, period,
                                             .fit = nf_beat_fit(t->pulse, seconds, period)});
        }
    }
    NF_SORT(beats, by_time);
    return beats;
}

// In a passage without attacks the tracker still finds a little to follow, but only by chance.
static void judge_clarity(nf_tracked_beats *beats)
{
    enum { RADIUS = 4 };
    const double chance = 1.3;
    const double clear = 3.5;
    for (size_t i = 0; i < beats->count; i++) {
        const size_t first = i - NF_MIN(i, RADIUS);
        const size_t end = NF_MIN(i + RADIUS + 1, beats->count);
        double mean = 0;
        for (size_t other = first; other < end; other++) {
            mean += beats->items[other].fit / (double)(end - first);
        }
        nf_tracked_beat *beat = &beats->items[i];
        beat->clarity = NF_CLAMP((fmin(mean, beat->fit) - chance) / (clear - chance), 0, 1);
    }
}

nf_tracked_beats nf_track_beats(const nf_pulse *pulse, double usual_period)
{
    const double step = usual_period / USUAL;
    tracker *t = nf_alloc(1, sizeof *t);
    t->pulse = pulse;
    t->count = (int)(nf_curve_seconds(&pulse->strength) / step) + LONGEST;
    t->frames = nf_alloc((size_t)t->count, sizeof *t->frames);
    t->strength = nf_curve_make((size_t)t->count + LONGEST, step);
    for (size_t i = 0; i < t->strength.count; i++) {
        t->strength.items[i] = nf_curve_at(&pulse->strength, (double)i * step);
    }
    score_frames(t);
    nf_tracked_beats beats = trace_back(t);
    judge_clarity(&beats);
    free(t->strength.items);
    free(t->frames);
    free(t);
    return beats;
}

nf_tracked_beat nf_tracked_beat_at(const nf_tracked_beats *beats, double position)
{
    const double index = NF_CLAMP(floor(position), 0, (double)beats->count - 1);
    nf_tracked_beat beat = beats->items[(size_t)index];
    beat.seconds += (position - index) * beat.period;
    return beat;
}
