// A control is a physical input that can be down or up: a key, by its scancode, or one button or
// direction of one particular pad. Its number is the same from one launch to the next.
#pragma once
#include "actions/key_combo.h"

// A scancode; or a pad's id in the upper 16 bits and the index of its part in the lower.
typedef uint32_t nf_control;

enum {
    NF_NO_CONTROL = 0,
    // A pad's parts: its buttons, four directions for each hat, and two for each axis.
    NF_FIRST_HAT = 128,
    NF_FIRST_AXIS = NF_FIRST_HAT + 4 * 4,
    NF_PAD_PARTS = NF_FIRST_AXIS + 16 * 2,
};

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

// 0 to 9 for the keys 1 to 9 and 0 on the number row, and otherwise -1.
int nf_control_number_row_index(nf_control control);

// As the settings store it: "D", "Left Shift", "Pad 3F2A Button 4". Empty if it has no name.
nf_short_text nf_control_name(nf_control control);
nf_control nf_control_named(const char *name);      // NF_NO_CONTROL if there is none.
nf_short_text nf_control_label(nf_control control); // Short, and as printed on this keyboard.
