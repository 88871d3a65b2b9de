#include "draft/hands.h"

#define RECENT_FADE 0.15F // Of the use of a lane, at each row, with four keys.
#define LONG_FADE 0.015F

nf_hand_state nf_hands_start(int keys)
{
    nf_hand_state hands = {.keys = keys, .now_us = -NF_FOREVER, .last_us = -NF_FOREVER};
    for (int lane = 0; lane < keys; lane++) {
        hands.free_us[lane] = -NF_FOREVER;
    }
    return hands;
}

static bool has(uint32_t lanes, int lane)
{
    return lanes >> lane & 1;
}

void nf_hands_move_to(nf_hand_state *hands, int64_t us)
{
    if (us <= hands->now_us) {
        return;
    }
    float notes = 0;
    for (int lane = 0; lane < hands->keys; lane++) {
        notes += has(hands->row, lane);
    }
    const float keys = (float)hands->keys, fade = 4 / NF_MAX(keys, 4);
    for (int lane = 0; lane < hands->keys; lane++) {
        const float excess = has(hands->row, lane) - notes / keys;
        hands->recent_use[lane] += excess - fade * RECENT_FADE * hands->recent_use[lane];
        hands->long_use[lane] += excess / 4 - fade * LONG_FADE * hands->long_use[lane];
    }
    memmove(hands->past + 1, hands->past, sizeof hands->past - sizeof hands->past[0]);
    hands->past[0] = hands->row;
    hands->row = 0;
    hands->last_us = hands->now_us;
    hands->now_us = us;
}

void nf_hands_press(nf_hand_state *hands, int lane, int64_t end_us)
{
    hands->row |= 1U << lane;
    hands->free_us[lane] = end_us;
}

// The lanes of this lane's hand. A middle lane is a thumb's, and counts as a hand of its own.
static uint32_t hand_of(int keys, int lane)
{
    const uint32_t left = (1U << keys / 2) - 1;
    if (2 * lane + 1 == keys) {
        return 1U << lane;
    }
    return has(left, lane) ? left : left << (keys + 1) / 2;
}

static bool is_within(uint32_t row, uint32_t hand)
{
    return row && !(row & ~hand);
}

// -1 unless the row is one note.
static int only_lane(uint32_t row)
{
    int lane = 0;
    while (row >> lane > 1) {
        lane++;
    }
    return row == 1U << lane ? lane : -1;
}

static int pace_of(const nf_hand_state *hands)
{
    const int64_t gap_us = hands->now_us - hands->last_us;
    return (gap_us > 105 * NF_MS) + (gap_us > 150 * NF_MS) + (gap_us > 260 * NF_MS);
}

static void add_motion(const nf_hand_state *hands, int lane, float *traits)
{
    const int last = only_lane(hands->past[0]), before = only_lane(hands->past[1]);
    if (last < 0) {
        return;
    }
    const int move = lane - last, last_move = before < 0 ? 0 : last - before;
    traits[NF_LANE_STEP] = abs(move) == 1;
    traits[NF_LANE_ROLL] = abs(move) == 1 && move == last_move;
    traits[NF_LANE_ONWARD] = move * last_move > 0;
    traits[NF_LANE_WRAP] = abs(last_move) == 1 && move == -last_move * (hands->keys - 1);
}

void nf_lane_traits(const nf_hand_state *hands, int lane, float traits[NF_LANE_TRAITS])
{
    const uint32_t *past = hands->past, hand = hand_of(hands->keys, lane);
    const bool is_jack = has(past[0], lane), is_trill = !is_jack && has(past[1], lane);
    const int pace = pace_of(hands);
    const double rest = nf_seconds(hands->now_us - hands->free_us[lane]) / 0.15;
    memset(traits, 0, NF_LANE_TRAITS * sizeof *traits);
    traits[NF_LANE_JACK + pace] = is_jack;
    traits[NF_LANE_TRILL + pace] = is_trill;
    traits[NF_LANE_SAME_HAND + pace] = is_within(past[0], hand);
    traits[NF_LANE_HURRY] = (float)(1 / (1 + rest * rest));
    traits[NF_LANE_LONG_JACK] = is_jack && has(past[1], lane);
    traits[NF_LANE_LONG_TRILL] = is_trill && past[0] == past[2];
    traits[NF_LANE_ANCHOR] = is_trill && has(past[3], lane);
    traits[NF_LANE_THIRD_ROW] = !is_jack && !is_trill && has(past[2], lane);
    traits[NF_LANE_HAND_RUN] = is_within(past[0], hand) && is_within(past[1], hand);
    add_motion(hands, lane, traits);
    traits[NF_LANE_RECENT_USE] = hands->recent_use[lane];
    for (int other = 0; other < hands->keys; other++) {
        if (has(hand & ~hands->row, other) && hands->free_us[other] > hands->now_us) {
            traits[NF_LANE_BESIDE_HOLD] = 1;
        }
    }
    traits[NF_LANE_CHORD_HAND] = (hands->row & hand) != 0;
    traits[NF_LANE_CHORD_MIRROR] = has(hands->row, hands->keys - 1 - lane);
}
