// Input as the screens see it: one stream of events, each with the wall time at which it happened.
#pragma once
#include "platform/input/control.h"

#include <SDL_keycode.h>

typedef enum nf_event_type {
    NF_EVENT_KEY_DOWN, // Of the keyboard or a pad.
    NF_EVENT_KEY_UP,
    NF_EVENT_TEXT,
    NF_EVENT_POINTER_MOVE,
    NF_EVENT_POINTER_DOWN,
    NF_EVENT_POINTER_UP,
    NF_EVENT_WHEEL,
    NF_EVENT_TOUCH, // A finger has come down, or moved. The first also works the pointer.
    NF_EVENT_TOUCH_END,
    NF_EVENT_PAD_ADDED,
    NF_EVENT_PAD_REMOVED,
    NF_EVENT_DROP, // A file or folder was dropped on the window.
    NF_EVENT_FOCUS_LOST,
    NF_EVENT_EXPOSED, // The window needs drawing again.
    NF_EVENT_AUDIO_REMOVED,
    NF_EVENT_QUIT,
    // These come from the layers above, not from the window.
    NF_EVENT_CLICK,
    NF_EVENT_DRAG,       // Follows a click, while the button stays down.
    NF_EVENT_RELEASE,    // The button has come up.
    NF_EVENT_AUDIO_LOST, // Or about to be changed: either way, play must pause.
    NF_EVENT_AUDIO_BACK,
} nf_event_type;

typedef struct nf_event {
    nf_event_type type;
    int64_t wall_us;
    nf_control control; // The key's place, for lanes...
    SDL_Keycode key;    // ...and its meaning, for shortcuts. A pad's parts stand in for keys.
    nf_pad_role role;
    bool repeat, shift, ctrl, alt;
    bool secondary; // The pointer's right button.
    int64_t finger;
    char text[64];
    const char *path; // Of a drop. It lasts until the next event.
    float x, y;       // In the canvas's units.
    int steps;        // Of the wheel; down is positive.
    // What was clicked, as the screen named it when it drew it, and how far along it, from 0 to 1.
    int action, index;
    float along;
} nf_event;

static inline bool nf_event_is_key(const nf_event *event, SDL_Keycode key)
{
    return event->type == NF_EVENT_KEY_DOWN && event->key == key;
}

// A first press, for keys that must not act again when held.
static inline bool nf_event_is_press(const nf_event *event, SDL_Keycode key)
{
    return nf_event_is_key(event, key) && !event->repeat;
}

// +1 for the key `more`, -1 for the key `less`, else 0.
static inline int nf_event_step(const nf_event *event, SDL_Keycode less, SDL_Keycode more)
{
    return nf_event_is_key(event, more) - nf_event_is_key(event, less);
}

// How far down a list the wheel, the arrows, the page keys, Home or End would move.
static inline int nf_event_list_step(const nf_event *event, int page)
{
    return event->steps + nf_event_step(event, SDLK_UP, SDLK_DOWN) +
           page * nf_event_step(event, SDLK_PAGEUP, SDLK_PAGEDOWN) +
           (1 << 28) * nf_event_step(event, SDLK_HOME, SDLK_END);
}
