// What lies over a paused play, and over its run-up. Each item stands for a key of the play screen.
#pragma once
#include "ui/widgets.h"

typedef struct nf_pause_menu {
    int selected;
    int64_t opened_us;
} nf_pause_menu;

// Moves the selection. Returns the key to act on: for Enter, the selected item's.
SDL_Keycode nf_pause_menu_key(nf_pause_menu *menu, SDL_Keycode key);
void nf_pause_menu_draw(const nf_pause_menu *menu, nf_ui *ui, bool device_lost);

void nf_draw_run_up(nf_ui *ui, nf_rect area, double seconds_left);
