// A modal question. Each answer is an action, so the screen handles a click, a choice made with the
// arrows, and the answer's own key in one place.
#pragma once
#include "ui/widgets.h"

enum { NF_MAX_ANSWERS = 4 };

// Zeroed is closed.
typedef struct nf_dialog {
    const char *title;
    char text[640];
    nf_hint answers[NF_MAX_ANSWERS]; // Any left over are zeroed.
    int selected;
    int64_t opened_us;
    bool has_ignored_lane_key;
} nf_dialog;

// Moves the selection. Returns the action to take: for NF_ACTION_CONFIRM, the selected answer's.
// A lane key gives no answer that loses work, since it may still be being tapped.
nf_action nf_dialog_event(nf_dialog *dialog, const nf_event *event);
bool nf_dialog_has_answer(const nf_dialog *dialog, nf_action action);
void nf_dialog_draw(const nf_dialog *dialog, nf_ui *ui);

// Dims the screen, and returns the inside of a card of this size in the middle.
nf_rect nf_draw_overlay(nf_ui *ui, float width, float height, int64_t opened_us);
