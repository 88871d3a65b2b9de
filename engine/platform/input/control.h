// A control is anything that can be down or up: a key, by its place on the keyboard, or one
// button or direction of one particular pad. It is the same number from one launch to the next.
#pragma once
#include "base/number.h"

// A key's is its scancode. A pad's has the pad's identity in the upper half, and its part below.
typedef uint32_t nf_control;

enum {
    NF_NO_CONTROL = 0,
    // A pad's parts: its buttons, four directions for each hat, and two for each axis.
    NF_FIRST_HAT = 128,
    NF_FIRST_AXIS = NF_FIRST_HAT + 4 * 4,
    NF_PAD_PARTS = NF_FIRST_AXIS + 16 * 2,
};

// Where a part lies on a pad of the usual shape. The first two fours are in the order of lanes.
typedef enum nf_pad_role {
    NF_PAD_OTHER,
    NF_PAD_LEFT,
    NF_PAD_DOWN,
    NF_PAD_UP,
    NF_PAD_RIGHT,
    NF_PAD_WEST,
    NF_PAD_SOUTH,
    NF_PAD_NORTH,
    NF_PAD_EAST,
    NF_PAD_LEFT_SHOULDER,
    NF_PAD_RIGHT_SHOULDER,
    NF_PAD_BACK,
    NF_PAD_START,
    NF_PAD_ROLES
} nf_pad_role;

static inline nf_control nf_pad_control(uint16_t pad, int part)
{
    return (nf_control)pad << 16 | (nf_control)part;
}

static inline uint16_t nf_control_pad(nf_control control) // 0 for a key.
{
    return (uint16_t)(control >> 16);
}

static inline int nf_control_part(nf_control control)
{
    return (int)(control & 0xFFFF);
}

// As the settings store it: "D", "Left Shift", "Pad 3F2A Button 4". Empty if it has no name.
nf_short_text nf_control_name(nf_control control);
nf_control nf_control_named(const char *name);      // NF_NO_CONTROL if there is none.
nf_short_text nf_control_label(nf_control control); // Short, and as printed on this keyboard.
