// The state of the screen on which two players set up a game.
#pragma once
#include "screens/versus/versus.h"
#include "ui/text_box.h"

// A row is one of these, or else an nf_setting.
enum { NF_ROW_PLAYER = NF_SETTINGS, NF_ROW_CHART, NF_ROW_REPLAY, NF_ROW_DEVICE, NF_ROW_KEYS };
enum { NF_MAX_SETUP_ROWS = 4 + NF_SIDE_SETTINGS };
// The click areas of a row and of its control, plus the side.
enum { NF_SETUP_ROW = 0, NF_SETUP_CONTROL = NF_SIDES, NF_SETUP_PLAY = 2 * NF_SIDES };
#define NF_SETUP_ROW_HEIGHT 38.0F

typedef enum nf_setup_mode {
    NF_SETUP_CHOOSING,
    NF_SETUP_NAMING,
    NF_SETUP_AWAITING_DEVICE,
    NF_SETUP_BINDING
} nf_setup_mode;

typedef struct nf_setup_rows {
    int items[NF_MAX_SETUP_ROWS];
    int count;
} nf_setup_rows;

typedef struct nf_setup {
    nf_versus versus;
    unsigned scores_generation;
    bool is_stale; // Another screen has been over it, and may have changed the settings.
    int side, row;
    nf_tween scroll[NF_SIDES];
    nf_setup_mode mode;
    nf_text_box name;
    nf_control bound[NF_MAX_KEYS]; // So far, while binding.
    int bound_count;
    nf_control pressed[NF_SIDES][NF_MAX_KEYS]; // Lane keys that are down, to try them.
    nf_long_text complaint;                    // Why the last thing that was asked for was refused.
} nf_setup;

nf_setup_rows nf_setup_rows_of(const nf_versus *versus, int side);
int nf_setup_selected(const nf_setup *setup);
// What confirming does on the selected row. NF_SETUP_CHOOSING is for starting the song.
nf_setup_mode nf_setup_next_mode(const nf_setup *setup);

nf_rect nf_setup_list_area(const nf_ui *ui, int side);
void nf_setup_draw(const void *state, nf_ui *ui);
