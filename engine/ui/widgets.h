// The parts that screens are made of. Each draws itself and marks its zone.
#pragma once
#include "ui/ui.h"

// A key and what it does. Clicking the hint presses `key`, unless that is 0.
typedef struct nf_hint {
    const char *keys; // Key caps, with spaces between: "↑ ↓".
    const char *label;
    SDL_Keycode key;
} nf_hint;

// Cuts a row of hints off the bottom of `page`.
void nf_footer(nf_ui *ui, nf_rect *page, const nf_hint *hints, size_t count);
void nf_hints(nf_ui *ui, nf_rect *row, const nf_hint *hints, size_t count); // Off its left.
float nf_hint_width(nf_ui *ui, nf_hint hint);
void nf_hint_draw(nf_ui *ui, nf_rect area, nf_hint hint);

// The part of the window that a menu uses: inside the margins, and not too wide to read.
nf_rect nf_page(const nf_ui *ui);

// A button with its key shown on it.
void nf_button(nf_ui *ui, nf_rect area, nf_hint hint, bool primary);
// A small button, which can be on.
void nf_chip(nf_ui *ui, nf_rect area, nf_hint hint, bool on);
// The ground of a row in a list.
void nf_row(nf_ui *ui, nf_rect area, bool selected, int action, int index);
void nf_slider(nf_ui *ui, nf_rect area, float fraction, bool selected, int action, int index);
void nf_meter(nf_ui *ui, nf_rect area, float fraction, nf_color color); // A bar, part filled.
void nf_switch(nf_ui *ui, nf_rect area, bool on);
// A value between two arrows. Clicks say which by `along`: below a half is back.
void nf_stepper(nf_ui *ui, nf_rect area, const char *value, bool selected, int action, int index);
void nf_draw_logo(nf_ui *ui, nf_rect square, float opacity);
// In the middle of where something would be: what is missing, and what to do about it.
void nf_draw_empty(nf_ui *ui, nf_rect area, const char *heading, const char *advice);
// The whole screen, while something takes its time. Escape cancels it.
void nf_draw_wait(nf_ui *ui, const char *doing, const char *detail, float fraction);
// A small label over a figure.
void nf_stat(nf_ui *ui, nf_rect area, const char *label, const char *value);
// A scrolling list of rows of one height. Only those in view are drawn.
typedef struct nf_list {
    nf_rect view;
    const nf_tween *scroll;
    size_t rows;
    float row_height;
    void (*draw_row)(const void *context, nf_ui *ui, nf_rect row, int index);
    const void *context;
} nf_list;

void nf_list_draw(nf_ui *ui, nf_list list);
void nf_scrollbar(nf_ui *ui, nf_rect view, float offset, float content_height);
