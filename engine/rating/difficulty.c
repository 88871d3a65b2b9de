// Every note costs its hand some effort. Effort accumulates as strain, which decays with time and
// is tracked on three time scales: a burst, a passage and a whole song. The rating is a weighted
// sum of the three peaks, so easy sections never lower it.
#include "rating/difficulty.h"

// Effort, in single taps.
#define JACK_EFFORT 1.5    // At most, for pressing again with the same finger,
#define REGRIP_EFFORT 0.5  // and for pressing just after a release.
#define RELEASE_EFFORT 0.3 // For letting go on time.
#define ROLL_EFFORT 1.0    // For keeping a roll alive.
#define PINNED_EFFORT 0.3  // For each finger of the same hand that is holding a note.

#define RECOVERY_US 150e3     // A finger is half ready again after this long.
#define CHORD_SHARE 0.6       // What a hand's second note costs, as it moves once for both.
#define CHORD_US (3 * NF_MS)  // Files round their times, so a chord's notes may be this far apart.
#define IDLE_HAND_SHARE 0.5   // What the less strained hand counts for.
#define RATING_PER_STRAIN 1.1 // Sets the scale, and nothing else.

enum { HANDS = 2, TIME_SCALES = 3 };

static const struct {
    double per_second; // The share of the strain that drains away.
    double weight;
} time_scales[TIME_SCALES] = {{1 / 2.0, 0.25}, {1 / 10.0, 0.4}, {1 / 45.0, 0.35}};

typedef struct finger {
    int64_t pressed_us, free_us; // The start and end of its latest note.
    double share[HANDS];         // A middle lane is half each hand's, so that mirroring is fair.
} finger;

typedef struct player {
    int keys;
    finger fingers[NF_MAX_KEYS];
    int64_t now_us;
    int64_t holding_until_us;
    double strain[TIME_SCALES][HANDS]; // In effort a second.
    double peak[TIME_SCALES];
} player;

// What a chord, or a lone note, asks of one hand.
typedef struct hand_load {
    double notes, effort;
} hand_load;

static player rested_player(int keys)
{
    player p = {.keys = keys, .now_us = -NF_FOREVER, .holding_until_us = -NF_FOREVER};
    for (int lane = 0; lane < keys; lane++) {
        double right = (1 + NF_COMPARE(2 * lane, keys - 1)) / 2.0;
        p.fingers[lane] = (finger){-NF_FOREVER, -NF_FOREVER, {1 - right, right}};
    }
    return p;
}

// Falls from 1 towards 0 as a finger rests.
static double fatigue(int64_t rest_us)
{
    const double half = RECOVERY_US * RECOVERY_US;
    return half / (half + (double)rest_us * (double)rest_us);
}

static double effort_of(const nf_note *note, const finger *f)
{
    static const double by_type[] = {
        [NF_TAP] = 1,
        [NF_HOLD] = 1 + RELEASE_EFFORT,
        [NF_ROLL] = 1 + ROLL_EFFORT,
        [NF_LIFT] = 1 + RELEASE_EFFORT,
    };
    double effort = by_type[note->type] + JACK_EFFORT * fatigue(note->start.us - f->pressed_us);
    if (f->free_us > f->pressed_us) {
        effort += REGRIP_EFFORT * fatigue(note->start.us - f->free_us);
    }
    return effort;
}

static void count_pinned_fingers(const player *p, int64_t at_us, double pinned[HANDS])
{
    if (p->holding_until_us <= at_us) {
        return;
    }
    for (const finger *f = p->fingers; f < p->fingers + p->keys; f++) {
        for (int hand = 0; hand < HANDS; hand++) {
            pinned[hand] += (f->free_us > at_us) * f->share[hand];
        }
    }
}

static void press(player *p, const nf_note *note, hand_load loads[HANDS])
{
    finger *f = &p->fingers[note->lane];
    double effort = effort_of(note, f);
    for (int hand = 0; hand < HANDS; hand++) {
        loads[hand].notes += f->share[hand];
        loads[hand].effort += f->share[hand] * effort;
    }
    f->pressed_us = note->start.us;
    f->free_us = note->end.us;
    p->holding_until_us = NF_MAX(p->holding_until_us, note->end.us);
}

static double effort_of_load(hand_load s, double pinned)
{
    double effort = s.effort + PINNED_EFFORT * pinned * s.notes;
    return s.notes > 1 ? effort * (CHORD_SHARE + (1 - CHORD_SHARE) / s.notes) : effort;
}

// The division approximates exponential decay. It is cheaper, and a steady effort still converges
// to exactly its amount a second.
static void add_strain(player *p, int64_t at_us, const double effort[HANDS])
{
    double seconds = (double)(at_us - p->now_us) * 1e-6;
    p->now_us = at_us;
    for (int scale = 0; scale < TIME_SCALES; scale++) {
        double *strain = p->strain[scale];
        double kept = 1 / (1 + seconds * time_scales[scale].per_second);
        for (int hand = 0; hand < HANDS; hand++) {
            strain[hand] = strain[hand] * kept + effort[hand] * time_scales[scale].per_second;
        }
        double busy = NF_MAX(strain[0], strain[1]), idle = NF_MIN(strain[0], strain[1]);
        p->peak[scale] = NF_MAX(p->peak[scale], busy + IDLE_HAND_SHARE * idle);
    }
}

// Plays `note` and those that sound with it. Returns the next.
static const nf_note *play_chord(player *p, const nf_note *note, const nf_note *end)
{
    int64_t at_us = note->start.us;
    double pinned[HANDS] = {0};
    hand_load loads[HANDS] = {0};
    count_pinned_fingers(p, at_us + CHORD_US, pinned);
    for (; note < end && note->start.us <= at_us + CHORD_US; note++) {
        if (note->type != NF_MINE) {
            press(p, note, loads);
        }
    }
    double effort[HANDS];
    for (int hand = 0; hand < HANDS; hand++) {
        effort[hand] = effort_of_load(loads[hand], pinned[hand]);
    }
    add_strain(p, at_us, effort);
    return note;
}

double nf_chart_rating(const nf_chart *chart)
{
    if (chart->notes.count == 0) {
        return 0;
    }
    player p = rested_player(chart->keys);
    const nf_note *end = chart->notes.items + chart->notes.count;
    for (const nf_note *note = chart->notes.items; note < end;) {
        note = note->type == NF_MINE ? note + 1 : play_chord(&p, note, end);
    }
    double strain = 0;
    for (int scale = 0; scale < TIME_SCALES; scale++) {
        strain += time_scales[scale].weight * p.peak[scale];
    }
    return RATING_PER_STRAIN * strain;
}
