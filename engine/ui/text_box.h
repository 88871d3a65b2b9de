// One line of text being typed, with a caret. It opens with all of its text selected.
#pragma once
#include "platform/window.h"
#include "ui/ui.h"

typedef struct nf_text_box {
    char text[NF_MAX_TEXT + 1];
    size_t caret;
    bool is_selected;
} nf_text_box;

void nf_text_box_open(nf_text_box *box, const char *text);
void nf_text_box_event(nf_text_box *box, const nf_event *event, nf_window *window);
void nf_text_box_draw(const nf_text_box *box, nf_ui *ui, nf_rect area);

// Every place that takes text draws its caret with this, at the left of `area` and as high. Text
// that an input method is composing goes there too, underlined. Returns the width of that text.
float nf_draw_caret(nf_ui *ui, nf_rect area, nf_style style);
// The width that it needs, up to `at_most`.
float nf_composition_width(const nf_ui *ui, nf_style style, float at_most);
