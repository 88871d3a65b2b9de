// Follows two hands through a chart, and says how likely a person would be to put the next note in
// each lane. The traits that it goes by mean the same for any number of keys, and tools/fit-drafts
// fits their weights.
#pragma once
#include "chart/chart.h"

// The first three are counted apart for each pace: the time since the row before.
enum { NF_PACES = 4 };
typedef enum nf_lane_trait {
    NF_LANE_JACK,                                 // It was in the row before.
    NF_LANE_TRILL = NF_LANE_JACK + NF_PACES,      // Or else in the one before that.
    NF_LANE_SAME_HAND = NF_LANE_TRILL + NF_PACES, // Its hand alone played the row before.
    NF_LANE_HURRY = NF_LANE_SAME_HAND + NF_PACES, // Its finger has had little rest.
    NF_LANE_LONG_JACK,                            // It was in both of the last two rows.
    NF_LANE_LONG_TRILL,                           // It would be the fourth note of a trill.
    NF_LANE_ANCHOR,                               // It was two rows ago, and four.
    NF_LANE_THIRD_ROW,                            // It was last played three rows ago.
    NF_LANE_HAND_RUN,                             // Its hand alone played the last two rows.
    NF_LANE_STEP,                                 // It is beside the last note,
    NF_LANE_ROLL,                                 // and goes on the way that that one went.
    NF_LANE_ONWARD,                               // It goes on that way, by any distance.
    NF_LANE_WRAP,                                 // It starts a roll again from the other side.
    NF_LANE_RECENT_USE,                           // Above its share, in the last few rows.
    NF_LANE_BESIDE_HOLD,                          // Its hand is holding a note.
    NF_LANE_CHORD_HAND,                           // Its hand has a note in this row,
    NF_LANE_CHORD_MIRROR,                         // or its mirror image has.
    NF_LANE_TRAITS
} nf_lane_trait;

extern const float nf_fitted_lane_weights[NF_LANE_TRAITS]; // For the logarithm of the odds.

enum { NF_REMEMBERED_ROWS = 4 };

typedef struct nf_hand_state {
    int keys;
    int64_t now_us, last_us;           // The time of this row, and of the one before.
    uint32_t row;                      // A bit for each lane that is pressed in this row so far,
    uint32_t past[NF_REMEMBERED_ROWS]; // and in those before, the latest first.
    int64_t free_us[NF_MAX_KEYS];      // When each lane's last note ends.
    // How far each lane is above its share of the last few rows, and of the last hundred or so.
    float recent_use[NF_MAX_KEYS], long_use[NF_MAX_KEYS];
} nf_hand_state;

nf_hand_state nf_hands_start(int keys);
void nf_hands_move_to(nf_hand_state *hands, int64_t us); // Starts a row, if that is a later time.
void nf_hands_press(nf_hand_state *hands, int lane, int64_t end_us);
void nf_lane_traits(const nf_hand_state *hands, int lane, float traits[NF_LANE_TRAITS]);
