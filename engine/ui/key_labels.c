#include "ui/key_labels.h"

#include <stdio.h>

// The `index`th of the key combos that are on the keyboard, or 0.
static nf_key_combo keyboard_combo(const nf_key_combo *combos, int index)
{
    for (int slot = 0; slot < NF_MAX_COMBOS; slot++) {
        if (!(combos[slot] & NF_PAD) && index-- == 0) {
            return combos[slot];
        }
    }
    return 0;
}

static nf_key_label label_of(nf_key_combo combo)
{
    return (nf_key_label){combo, nf_key_combo_label(combo),
                          nf_key_combo_label(nf_key_combo_key(combo))};
}

void nf_key_labels_update(nf_key_labels *labels, const nf_bindings *bindings)
{
    if (memcmp(&labels->bindings, bindings, sizeof *bindings) != 0) {
        labels->bindings = *bindings;
        for (nf_action action = 0; action < NF_ACTIONS; action++) {
            const nf_key_combo *combos = bindings->combos[action];
            const nf_key_combo first = keyboard_combo(combos, 0);
            labels->items[action] = label_of(first ? first : combos[0]);
            labels->seconds[action] = label_of(keyboard_combo(combos, 1));
        }
    }
}

nf_short_text nf_key_in_text(const nf_key_labels *labels, nf_action action)
{
    nf_short_text out = labels->items[action].whole;
    if (!labels->items[action].combo) {
        snprintf(out.text, sizeof out.text, "%s (no key)", nf_action_describe(action)->label);
    }
    return out;
}

nf_caps nf_caps_of(const nf_key_label *const *keys, int count, nf_caps_style style)
{
    static const struct {
        nf_key_combo bit;
        const char *text;
    } modifiers[] = {{NF_CTRL, "Ctrl"}, {NF_SHIFT, "Shift"}, {NF_ALT, "Alt"}};
    nf_key_combo in_any = 0;
    nf_key_combo in_all = NF_MODIFIER_KEYS;
    for (int i = 0; i < count; i++) {
        in_any |= keys[i]->combo & NF_MODIFIER_KEYS;
        in_all &= keys[i]->combo ? keys[i]->combo : NF_MODIFIER_KEYS;
    }
    const bool is_separate = style == NF_CAPS_SEPARATE && in_any == in_all;
    nf_caps caps = {0};
    for (size_t i = 0; i < NF_COUNT(modifiers) && is_separate; i++) {
        if (in_all & modifiers[i].bit) {
            caps.text[caps.count++] = modifiers[i].text;
        }
    }
    for (int i = 0; i < count && style != NF_CAPS_HIDDEN; i++) {
        if (keys[i]->combo) {
            caps.text[caps.count++] = is_separate ? keys[i]->key.text : keys[i]->whole.text;
        }
    }
    return caps;
}
