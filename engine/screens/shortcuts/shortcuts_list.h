// The state of the shortcuts screen, and its drawing.
#pragma once
#include "ui/dialog.h"

enum {
    NF_RESET_ALL_ROW = NF_ACTIONS, // Every other row is numbered as its action.
    NF_MAX_SHORTCUT_ROWS = 2 * NF_ACTIONS,
};

// The id of the click area of a row. Any other id is the slot of a key in the row.
enum { NF_SHORTCUTS_ROW = NF_MAX_COMBOS };

typedef struct nf_shortcuts_list {
    const nf_bindings *bindings;
    // The lines of the list: each is a row's number, or minus that for the heading above the row.
    int lines[NF_MAX_SHORTCUT_ROWS];
    int line_count;
    int row;
    int slot;        // The selected key in the row. One past the last is the place to add another.
    bool is_waiting; // For the key to put in that slot.
    nf_text message; // About the last change. If it is empty, advice is shown.
    bool is_warning;
    nf_tween scroll;
    nf_dialog dialog;
} nf_shortcuts_list;

nf_shortcuts_list nf_shortcuts_list_make(const nf_bindings *bindings); // Free `message` after use.
int nf_shortcuts_list_last_slot(const nf_shortcuts_list *list, int row);
void nf_shortcuts_list_scroll_to_row(nf_shortcuts_list *list, const nf_ui *ui, int64_t wall_us);
// Brings the heading above the selected row to the top, as far as the list's length allows.
void nf_shortcuts_list_scroll_to_heading(nf_shortcuts_list *list, const nf_ui *ui, int64_t wall_us);
void nf_shortcuts_list_scroll_by(nf_shortcuts_list *list, const nf_ui *ui, int lines,
                                 int64_t wall_us);
void nf_shortcuts_list_draw(const nf_shortcuts_list *list, nf_ui *ui);
