#include "platform/input/keymap.h"

void nf_keymap_bind(nf_keymap *keymap, int binding, int lane, const char *stored_name)
{
    const nf_control control = nf_control_named(stored_name);
    keymap->controls[binding][lane] = control;
    if (control) {
        keymap->labels[binding][lane] = nf_control_label(control);
    } else {
        keymap->labels[binding][lane] = *stored_name ? (nf_short_text){"?"} : (nf_short_text){"–"};
    }
}

// An arcade controller numbers its keys from the left, and its turntable is the first axis.
static int lane_in_order(const nf_keymap *keymap, int part)
{
    const bool is_turntable = part == NF_FIRST_AXIS || part == NF_FIRST_AXIS + 1;
    for (int lane = 0; lane < keymap->lanes; lane++) {
        if (keymap->scratch_lanes >> lane & 1 ? is_turntable : part-- == 0) {
            return lane;
        }
    }
    return -1;
}

static int default_pad_lane(const nf_keymap *keymap, const nf_event *event)
{
    if (event->role == NF_PAD_START) {
        return -1;
    }
    if (keymap->lanes != 4) {
        return lane_in_order(keymap, nf_control_part(event->control));
    }
    const bool is_lane = event->role >= NF_PAD_LEFT && event->role <= NF_PAD_EAST;
    return is_lane ? ((int)event->role - NF_PAD_LEFT) % 4 : -1;
}

int nf_keymap_lane(const nf_keymap *keymap, const nf_event *event)
{
    const uint16_t pad = nf_control_pad(event->control);
    bool is_unbound_pad = pad != 0;
    for (int binding = 0; binding < NF_BINDINGS && event->control; binding++) {
        for (int lane = 0; lane < keymap->lanes; lane++) {
            if (keymap->controls[binding][lane] == event->control) {
                return lane;
            }
            is_unbound_pad &= nf_control_pad(keymap->controls[binding][lane]) != pad;
        }
    }
    return is_unbound_pad ? default_pad_lane(keymap, event) : -1;
}
