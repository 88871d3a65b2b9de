// Tracks the keys, pad buttons and fingers that hold each lane. A lane is down while any of them
// is.
#pragma once
#include "gameplay/session.h"
#include "ui/playfield.h"

enum { NF_MAX_HELD = 64 };

// Zeroed holds nothing, for the first player.
typedef struct nf_lane_input {
    int player; // In the session.
    struct nf_held {
        int64_t id; // A control or a finger.
        bool is_finger;
        int lane;
    } held[NF_MAX_HELD];
    int count;
    uint16_t pad; // The pad that last played a lane, if it was one.
} nf_lane_input;

// Each passes on to the session whatever the event changes. The first returns the key's lane, or
// -1.
int nf_lane_input_key(nf_lane_input *lane_input, nf_session *session, const nf_keymap *keymap,
                      const nf_event *event);
void nf_lane_input_touch(nf_lane_input *lane_input, nf_session *session, const nf_lanes *lanes,
                         const nf_event *event);
void nf_lane_input_release_all(nf_lane_input *lane_input, nf_session *session, int64_t wall_us);
