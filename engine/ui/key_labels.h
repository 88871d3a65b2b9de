// The keys that hints and messages show for each action. They are formatted only when the bindings
// change, so drawing them costs no more than drawing any other text.
#pragma once
#include "actions/bindings.h"

typedef struct nf_key_label {
    nf_key_combo combo;  // 0 for none.
    nf_short_text whole; // "Ctrl+Z".
    nf_short_text key;   // "Z".
} nf_key_label;

// Zeroed, no action has a key.
typedef struct nf_key_labels {
    nf_bindings bindings;
    nf_key_label items[NF_ACTIONS];   // Each action's first key, or else its first pad button.
    nf_key_label seconds[NF_ACTIONS]; // Its second key, if it has one.
} nf_key_labels;

void nf_key_labels_update(nf_key_labels *labels, const nf_bindings *bindings);

// For use in a sentence: "Ctrl+Z"; or, if the action has no key, "Undo (no key)".
nf_short_text nf_key_in_text(const nf_key_labels *labels, nf_action action);

enum { NF_MAX_CAP_KEYS = 6 };

// The text on a row of key caps. It points into the labels that it was made from.
typedef struct nf_caps {
    const char *text[NF_MAX_CAP_KEYS + 3];
    int count;
} nf_caps;

// From widest to narrowest: [Ctrl] [Z] [Y]; [Ctrl+Z] [Ctrl+Y]; nothing. Keys with different
// modifiers are always joined.
typedef enum nf_caps_style { NF_CAPS_SEPARATE, NF_CAPS_JOINED, NF_CAPS_HIDDEN } nf_caps_style;

// Labels with no key combo are left out.
nf_caps nf_caps_of(const nf_key_label *const *keys, int count, nf_caps_style style);
