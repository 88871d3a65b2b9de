// Which control plays which lane. Lanes go by scancode, so a change of keyboard layout keeps them.
#pragma once
#include "chart/chart.h"
#include "platform/input/event.h"

typedef struct nf_keymap {
    int lanes;
    uint32_t scratch_lanes;
    nf_control controls[NF_BINDINGS][NF_MAX_KEYS];
    nf_short_text labels[NF_BINDINGS][NF_MAX_KEYS];
} nf_keymap;

void nf_keymap_bind(nf_keymap *keymap, int binding, int lane, const char *stored_name);
// The lane that an event's control plays, or -1. A pad that has no binding here still plays: four
// lanes by its directions and its face buttons, and any other number by its buttons in order.
int nf_keymap_lane(const nf_keymap *keymap, const nf_event *event);
