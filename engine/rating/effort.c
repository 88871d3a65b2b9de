#include "rating/effort.h"

#include "rating/difficulty.h"
#include "rating/weights.h"

#define HAND_SECONDS 0.06       // A hand is half ready again after this long.
#define HAND_EFFORT 0.4         // At most, for using a hand again soon.
#define SHORT_HOLD_SECONDS 0.15 // A hold of this length is half way from a tap to a long note.
#define SLOW_LOOP_SECONDS 0.5   // Rows this far apart get half of a loop's relief.
#define ROLL_EFFORT 0.7         // For keeping a roll alive, beyond holding it.

static int hand_of(const nf_chart *chart, int lane)
{
    return 1 + NF_COMPARE(2 * lane, chart->keys - 1);
}

nf_hands nf_hands_rested(const nf_chart *chart, double rate, const double *weights)
{
    nf_hands hands = {.chart = chart, .weights = weights, .seconds_per_us = 1e-6 / rate};
    for (int lane = 0; lane < chart->keys; lane++) {
        const int hand = hand_of(chart, lane);
        hands.lanes[hand] |= 1U << lane;
        hands.hand_us[hand] = hands.finger_us[lane] = -NF_FOREVER;
    }
    return hands;
}

// Falls from 1 towards 0 as `us` grows, and is a half at `half_seconds`.
static double nearness(const nf_hands *hands, int64_t us, double half_seconds)
{
    const double seconds = (double)us * hands->seconds_per_us, half = half_seconds * half_seconds;
    return half / (half + seconds * seconds);
}

static double play_note(nf_hands *hands, const nf_note *note, int64_t at_us)
{
    const double *w = hands->weights;
    const int64_t rest_us = at_us - hands->finger_us[note->lane];
    hands->finger_us[note->lane] = at_us;
    double effort = 1 + w[NF_WEIGHT_FINGER] * nearness(hands, rest_us, w[NF_WEIGHT_FINGER_SECONDS]);
    if (nf_note_is_long(note)) {
        const double length =
            1 - nearness(hands, note->end.us - note->start.us, SHORT_HOLD_SECONDS);
        effort += length * (w[NF_WEIGHT_HOLD] + (note->type == NF_ROLL) * ROLL_EFFORT);
    }
    return effort + (note->type == NF_LIFT) * w[NF_WEIGHT_HOLD];
}

// What the hand costs, beyond its notes.
static double play_hand(nf_hands *hands, const nf_note_row *row, int hand)
{
    const double *w = hands->weights;
    const uint32_t lanes = hands->lanes[hand];
    const double haste = nearness(hands, row->us - hands->hand_us[hand], HAND_SECONDS);
    const bool repeats = row->lanes & hands->last_row & lanes, is_pinned = row->held & lanes;
    hands->hand_us[hand] = row->us;
    return haste * (HAND_EFFORT + repeats * w[NF_WEIGHT_JACK]) + is_pinned * w[NF_WEIGHT_PINNED] +
           row->is_offbeat * w[NF_WEIGHT_OFFBEAT];
}

// A hand moves once for all of its notes in a row.
static double play_chord(nf_hands *hands, const nf_note_row *row)
{
    double of_notes[NF_HANDS] = {0}, effort = 0;
    int notes[NF_HANDS] = {0};
    for (uint32_t i = row->first; i < row->end; i++) {
        const nf_note *note = &hands->chart->notes.items[i];
        if (note->type != NF_MINE) {
            const int hand = hand_of(hands->chart, note->lane);
            of_notes[hand] += play_note(hands, note, row->us);
            notes[hand]++;
        }
    }
    for (int hand = 0; hand < NF_HANDS; hand++) {
        if (notes[hand] > 0) {
            const double size = 1 + hands->weights[NF_WEIGHT_CHORD] * (notes[hand] - 1);
            effort += of_notes[hand] / notes[hand] * size + play_hand(hands, row, hand);
        }
    }
    return effort;
}

// Most rows are one note, which needs no sorting by hand.
static double play_row(nf_hands *hands, const nf_note_row *row)
{
    if (row->end - row->first > 1) {
        return play_chord(hands, row);
    }
    const nf_note *note = &hands->chart->notes.items[row->first];
    return play_note(hands, note, row->us) +
           play_hand(hands, row, hand_of(hands->chart, note->lane));
}

// The share of its effort that a row is spared in a loop, which needs no reading and can be played
// from the wrist. That does not help one finger to go faster.
static double loop_relief(nf_skill pattern)
{
    if (pattern == NF_SKILL_JACK) {
        return 0;
    }
    return pattern == NF_SKILL_CHORDJACK ? 0.35 : 0.45;
}

double nf_hands_play(nf_hands *hands, const nf_note_row *row)
{
    const double effort = play_row(hands, row);
    hands->last_row = row->lanes;
    if (row->repetition == 0) {
        return effort;
    }
    const double speed = nearness(hands, row->gap_us, SLOW_LOOP_SECONDS);
    return effort * (1 - loop_relief(row->pattern) * row->repetition * speed);
}
