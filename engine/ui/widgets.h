// The widgets that screens are made of. Each draws itself and registers its click area.
#pragma once
#include "ui/hints.h"

// The part of the window that a menu uses: inside the margins, and not too wide to read.
nf_rect nf_page(const nf_ui *ui);
nf_rect nf_page_body(const nf_ui *ui); // Under a title and one line more, and above the footer.

void nf_draw_selection(nf_ui *ui, nf_rect area);
// The background of a row in a list.
void nf_row(nf_ui *ui, nf_rect area, bool selected, int area_id, int index);
void nf_slider(nf_ui *ui, nf_rect area, float fraction, bool selected, int area_id, int index);
void nf_meter(nf_ui *ui, nf_rect area, float fraction, nf_color color); // A bar, part filled.
void nf_switch(nf_ui *ui, nf_rect area, bool on);
// A value between two arrows. Clicks say which by `along`: below 0.5 is the left one.
void nf_stepper(nf_ui *ui, nf_rect area, const char *value, bool selected, int area_id, int index);
// Off the right of `line`. `names` ends with NULL.
void nf_tabs(nf_ui *ui, nf_rect *line, const char *const *names, int chosen, int area_id);
void nf_draw_lamp(nf_ui *ui, nf_rect area, nf_lamp lamp); // A thin upright bar.
void nf_draw_logo(nf_ui *ui, nf_rect square, float opacity);
// A placeholder for an empty list: what is missing, and what to do about it.
void nf_draw_empty(nf_ui *ui, nf_rect area, const char *heading, const char *advice);
// A whole-screen progress bar, with a hint that NF_ACTION_BACK cancels.
void nf_draw_wait(nf_ui *ui, const char *doing, const char *detail, float fraction);
// A paragraph under a rule, about the selected row of a list.
void nf_draw_help_text(nf_ui *ui, nf_rect area, nf_color color, const char *text);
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
