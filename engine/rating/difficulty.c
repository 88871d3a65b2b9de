// Every note costs its hand some effort. Effort builds up as strain, which drains away with time,
// and is followed over a burst, a passage and a whole song, as a runner is timed over several
// distances. The rating is a blend of the three peaks, so easy stretches never water it down.
#include "rating/difficulty.h"

// Effort, in lone taps.
#define JACK_EFFORT 1.5    // At most, for striking again with a finger that has just struck,
#define REGRIP_EFFORT 0.5  // and for striking with one that has just let go.
#define RELEASE_EFFORT 0.3 // For letting go on time.
#define ROLL_EFFORT 1.0    // For keeping a roll alive.
#define PINNED_EFFORT 0.3  // For each finger of the same hand that is holding a note.

#define RECOVERY_US 150e3     // A finger is half ready again after this long.
#define CHORD_SHARE 0.6       // What a hand's second note costs, as it moves but once for both.
#define CHORD_US (3 * NF_MS)  // Files round their times, so a chord's notes may be this far apart.
#define IDLE_HAND_SHARE 0.5   // What the less strained hand counts for.
#define RATING_PER_STRAIN 1.1 // Sets the scale, and nothing else.

enum { HANDS = 2, SPANS = 3 };

static const struct {
    double per_second; // The share of the strain that drains away.
    double weight;
} spans[SPANS] = {{1 / 2.0, 0.25}, {1 / 10.0, 0.4}, {1 / 45.0, 0.35}};

typedef struct finger {
    int64_t struck_us, free_us; // The start and end of its latest note.
    double share[HANDS];        // A middle lane is half each hand's, so that mirroring is fair.
} finger;

typedef struct player {
    int keys;
    finger fingers[NF_MAX_KEYS];
    int64_t now_us;
    int64_t holding_until_us;
    double strain[SPANS][HANDS]; // In effort a second.
    double peak[SPANS];
} player;

// What a chord, or a lone note, asks of one hand.
typedef struct stroke {
    double notes, effort;
} stroke;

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
static double unreadiness(int64_t rest_us)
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
    double effort = by_type[note->type] + JACK_EFFORT * unreadiness(note->start.us - f->struck_us);
    if (f->free_us > f->struck_us) {
        effort += REGRIP_EFFORT * unreadiness(note->start.us - f->free_us);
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

static void strike(player *p, const nf_note *note, stroke strokes[HANDS])
{
    finger *f = &p->fingers[note->lane];
    double effort = effort_of(note, f);
    for (int hand = 0; hand < HANDS; hand++) {
        strokes[hand].notes += f->share[hand];
        strokes[hand].effort += f->share[hand] * effort;
    }
    f->struck_us = note->start.us;
    f->free_us = note->end.us;
    p->holding_until_us = NF_MAX(p->holding_until_us, note->end.us);
}

static double effort_of_stroke(stroke s, double pinned)
{
    double effort = s.effort + PINNED_EFFORT * pinned * s.notes;
    return s.notes > 1 ? effort * (CHORD_SHARE + (1 - CHORD_SHARE) / s.notes) : effort;
}

// Dividing stands in for exponential decay. It is cheaper, and a steady effort still settles at
// exactly its amount a second.
static void add_strain(player *p, int64_t at_us, const double effort[HANDS])
{
    double seconds = (double)(at_us - p->now_us) * 1e-6;
    p->now_us = at_us;
    for (int span = 0; span < SPANS; span++) {
        double *strain = p->strain[span];
        double kept = 1 / (1 + seconds * spans[span].per_second);
        for (int hand = 0; hand < HANDS; hand++) {
            strain[hand] = strain[hand] * kept + effort[hand] * spans[span].per_second;
        }
        double busy = NF_MAX(strain[0], strain[1]), idle = NF_MIN(strain[0], strain[1]);
        p->peak[span] = NF_MAX(p->peak[span], busy + IDLE_HAND_SHARE * idle);
    }
}

// Plays `note` and those that sound with it. Returns the next.
static const nf_note *play_chord(player *p, const nf_note *note, const nf_note *end)
{
    int64_t at_us = note->start.us;
    double pinned[HANDS] = {0};
    stroke strokes[HANDS] = {0};
    count_pinned_fingers(p, at_us + CHORD_US, pinned);
    for (; note < end && note->start.us <= at_us + CHORD_US; note++) {
        if (note->type != NF_MINE) {
            strike(p, note, strokes);
        }
    }
    double effort[HANDS];
    for (int hand = 0; hand < HANDS; hand++) {
        effort[hand] = effort_of_stroke(strokes[hand], pinned[hand]);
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
    for (int span = 0; span < SPANS; span++) {
        strain += spans[span].weight * p.peak[span];
    }
    return RATING_PER_STRAIN * strain;
}
