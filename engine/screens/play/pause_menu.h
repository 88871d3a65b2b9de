// What lies over a paused play, and over its run-up. Each item stands for a key of the play screen.
#pragma once
#include "ui/dialog.h"

void nf_pause_menu_open(nf_dialog *menu, int64_t wall_us);
void nf_pause_menu_draw(const nf_dialog *menu, nf_ui *ui, bool device_lost);

void nf_draw_run_up(nf_ui *ui, nf_rect area, double seconds_left);
