// Hints and buttons. Each shows an action's present key beside a label, and sends the action when
// it is clicked. Where a long key leaves no room, the label is kept and the key is left out.
#pragma once
#include "ui/ui.h"

typedef struct nf_hint {
    nf_action action; // With NF_NO_ACTION, it is only a label.
    const char *label;
    nf_action second;   // The other of a pair, such as up and down. A pair cannot be clicked...
    bool clicks_second; // ...unless this is set.
} nf_hint;

#define NF_HINT(id, text)                                                                          \
    {                                                                                              \
        .action = NF_ACTION_##id, .label = (text)                                                  \
    }
#define NF_HINT_PAIR(first, other, text)                                                           \
    {                                                                                              \
        .action = NF_ACTION_##first, .label = (text), .second = NF_ACTION_##other                  \
    }

float nf_caps_width(nf_ui *ui, const nf_caps *caps); // With a gap after the last.
void nf_caps_draw(nf_ui *ui, nf_rect *area, const nf_caps *caps, nf_color ink); // Off its left.

float nf_hint_width(nf_ui *ui, nf_hint hint);
void nf_hint_draw(nf_ui *ui, nf_rect area, nf_hint hint);
void nf_hint_draw_faded(nf_ui *ui, nf_rect area, nf_hint hint, float opacity);
void nf_hints(nf_ui *ui, nf_rect *row, const nf_hint *hints, size_t count); // Off its left.
// Cuts a row of hints off the bottom of `page`. They wrap onto a second line if they must.
void nf_footer(nf_ui *ui, nf_rect *page, const nf_hint *hints, size_t count);

void nf_button(nf_ui *ui, nf_rect area, nf_hint hint, bool primary);
// Small buttons, which can be on. The plain one never shows its key.
void nf_chip(nf_ui *ui, nf_rect area, nf_hint hint, bool on);
void nf_plain_chip(nf_ui *ui, nf_rect area, nf_hint hint);
