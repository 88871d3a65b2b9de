// A question over a veiled screen. Each answer stands for a key, so the screen handles a click, a
// choice made with the arrows, and the key itself in one place.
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
} nf_dialog;

// Moves the selection. Returns the key to act on: for Enter, the selected answer's.
SDL_Keycode nf_dialog_key(nf_dialog *dialog, SDL_Keycode key);
void nf_dialog_draw(const nf_dialog *dialog, nf_ui *ui);

// Veils the screen, and returns the inside of a card of this size in the middle.
nf_rect nf_draw_overlay(nf_ui *ui, float width, float height, int64_t opened_us);
