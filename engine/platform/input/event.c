#include "platform/input/event.h"

#include <SDL_scancode.h>

static nf_key_combo modifiers_of(const nf_event *event)
{
    return (event->ctrl ? NF_CTRL : 0) | (event->shift ? NF_SHIFT : 0) | (event->alt ? NF_ALT : 0);
}

static bool is_modifier(nf_key_combo key)
{
    const nf_key_combo scancode = key ^ NF_SCANCODE;
    return (scancode >= SDL_SCANCODE_LCTRL && scancode <= SDL_SCANCODE_RGUI) ||
           scancode == SDL_SCANCODE_MODE;
}

nf_key_combo nf_event_key_combo(const nf_event *event)
{
    if (nf_control_pad(event->control)) {
        return event->role == NF_PAD_OTHER ? 0 : NF_PAD | event->role;
    }
    const nf_key_combo key = event->control == SDL_SCANCODE_GRAVE ? NF_KEY_GRAVE : event->key;
    return !key || is_modifier(key) ? 0 : key | modifiers_of(event);
}

nf_action nf_event_find_action(const nf_event *event, const nf_bindings *bindings,
                               nf_context context)
{
    nf_action action = nf_bindings_find(bindings, context, nf_event_key_combo(event));
    // A key with a character is bound by that character.
    if (!action && event->control == SDL_SCANCODE_GRAVE) {
        action = nf_bindings_find(bindings, context, event->key | modifiers_of(event));
    }
    const bool repeats = nf_action_describe(action)->flags & NF_REPEATS;
    return event->repeat && !repeats ? NF_NO_ACTION : action;
}
