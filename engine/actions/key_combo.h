// A key combo is what a shortcut is bound to: a key with any of Ctrl, Shift and Alt, or a pad
// button.
#pragma once
#include "base/number.h"

// A pad button, by where it is on a standard gamepad. The first two groups of four are in lane
// order.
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

// A key ORed with modifiers, such as `NF_CTRL | 'z'`; or `NF_PAD | role`; or 0 for none. A key that
// has a character is that character in lower case, so it follows the keyboard layout.
typedef uint32_t nf_key_combo;

enum {
    NF_SCANCODE = 1 << 21, // With a USB scancode, for a key that has no character.
    NF_PAD = 1 << 22,
    NF_CTRL = 1 << 23,
    NF_SHIFT = 1 << 24,
    NF_ALT = 1 << 25,
    NF_MODIFIER_KEYS = NF_CTRL | NF_SHIFT | NF_ALT,

    NF_KEY_BACKSPACE = '\b',
    NF_KEY_TAB = '\t',
    NF_KEY_ENTER = '\r',
    NF_KEY_ESCAPE = 27,
    NF_KEY_DELETE = 127,
    NF_KEY_GRAVE = NF_SCANCODE | 53, // The key under Escape, whatever is printed on it.
    NF_KEY_HOME = NF_SCANCODE | 74,
    NF_KEY_PAGE_UP,
    NF_KEY_END = NF_SCANCODE | 77,
    NF_KEY_PAGE_DOWN,
    NF_KEY_RIGHT,
    NF_KEY_LEFT,
    NF_KEY_DOWN,
    NF_KEY_UP,
};

#define NF_KEY_F(number) (NF_SCANCODE | (57 + (number))) // F1 to F12.

static inline nf_key_combo nf_key_combo_key(nf_key_combo combo) // Without its modifiers.
{
    return combo & ~(nf_key_combo)NF_MODIFIER_KEYS;
}

// Whether pressing it in a text box would enter a character.
bool nf_key_combo_types_text(nf_key_combo combo);

nf_short_text nf_key_combo_name(nf_key_combo combo);  // As stored: "Ctrl+Shift+Left", "Pad Start".
nf_short_text nf_key_combo_label(nf_key_combo combo); // As shown: "Ctrl+Shift+←".
// Reads a name or a label, in any letter case and with any spacing. Returns 0 if it is neither.
nf_key_combo nf_key_combo_parse(const char *text);
