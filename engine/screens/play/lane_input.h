// Everything that is holding a lane down: keys, pad buttons and fingers. A lane is down while
// anything is on it.
#pragma once
#include "screens/play/session.h"
#include "ui/playfield.h"

enum { NF_MAX_HELD = 64 };

// Zeroed is empty.
typedef struct nf_hands {
    struct nf_held {
        int64_t id; // A control or a finger.
        bool is_finger;
        int lane;
    } held[NF_MAX_HELD];
    int count;
    uint16_t pad; // The pad that last played a lane, if it was one.
} nf_hands;

// Each passes on to the session whatever the event changes. The first returns the key's lane, or
// -1.
int nf_hands_key(nf_hands *hands, nf_session *session, const nf_keymap *keymap,
                 const nf_event *event);
void nf_hands_touch(nf_hands *hands, nf_session *session, const nf_lanes *lanes,
                    const nf_event *event);
void nf_hands_let_go(nf_hands *hands, nf_session *session, int64_t wall_us);
