// Input events as the screens see them: one stream, each with the wall time at which it happened.
#pragma once
#include "actions/bindings.h"
#include "platform/input/control.h"

typedef enum nf_event_type {
    NF_EVENT_KEY_DOWN, // Of the keyboard or a pad.
    NF_EVENT_KEY_UP,
    NF_EVENT_TEXT,
    NF_EVENT_POINTER_MOVE,
    NF_EVENT_POINTER_DOWN,
    NF_EVENT_POINTER_UP,
    NF_EVENT_WHEEL,
    NF_EVENT_TOUCH, // A finger has come down, or moved. The first finger also moves the pointer.
    NF_EVENT_TOUCH_END,
    NF_EVENT_PAD_ADDED,
    NF_EVENT_PAD_REMOVED,
    NF_EVENT_DROP, // A file or folder was dropped on the window.
    NF_EVENT_FOCUS_LOST,
    NF_EVENT_EXPOSED, // The window needs drawing again.
    NF_EVENT_AUDIO_REMOVED,
    NF_EVENT_QUIT,
    // These come from the layers above, not from the window.
    NF_EVENT_ACTION,     // A hint or a button was clicked. Only `action` is set.
    NF_EVENT_CLICK,      // On one of the screen's own click areas.
    NF_EVENT_DRAG,       // Follows a click, while the button stays down.
    NF_EVENT_RELEASE,    // The button has come up.
    NF_EVENT_AUDIO_LOST, // Or about to be changed: either way, play must pause.
    NF_EVENT_AUDIO_BACK,
} nf_event_type;

typedef struct nf_event {
    nf_event_type type;
    int64_t wall_us;
    nf_action action;   // What a key press or a click asks for, in the screen's present context.
    nf_control control; // The key's position, for lanes.
    nf_key_combo key;   // Its meaning, for shortcuts, without modifiers. 0 for a pad.
    nf_pad_role role;
    bool repeat, shift, ctrl, alt;
    bool is_lane_key; // Set for a question: see nf_is_lane_key.
    bool secondary;   // The pointer's right button.
    int64_t finger;
    char text[64];
    const char *path; // Of a drop. It lasts until the next event.
    float x, y;       // In canvas units.
    int steps;        // Of the wheel; down is positive.
    int area, index;  // What was clicked, as the screen numbered it when it drew it.
    float along;      // How far along that area the pointer is, from 0 to 1.
} nf_event;

// The key combo that a key event would be bound as. 0 for a modifier key on its own, and for a pad
// button that has no standard role.
nf_key_combo nf_event_key_combo(const nf_event *event);
// The action of a key press. A key that is held down repeats only an action marked NF_REPEATS.
nf_action nf_event_find_action(const nf_event *event, const nf_bindings *bindings,
                               nf_context context);

// +1 for the action `more`, -1 for the action `less`, else 0.
static inline int nf_event_step(const nf_event *event, nf_action less, nf_action more)
{
    return (event->action == more) - (event->action == less);
}

// How many rows down a list the wheel or a menu action would move.
static inline int nf_event_list_step(const nf_event *event, int page)
{
    return event->steps + nf_event_step(event, NF_ACTION_UP, NF_ACTION_DOWN) +
           page * nf_event_step(event, NF_ACTION_PAGE_UP, NF_ACTION_PAGE_DOWN) +
           (1 << 28) * nf_event_step(event, NF_ACTION_FIRST, NF_ACTION_LAST);
}
