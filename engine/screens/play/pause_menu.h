// The pause menu, and the countdown after it. Each item is an action of the play screen.
#pragma once
#include "ui/dialog.h"

void nf_pause_menu_open(nf_dialog *menu, int64_t wall_us);
void nf_pause_menu_draw(const nf_dialog *menu, nf_ui *ui, bool device_lost);

void nf_draw_run_up(nf_ui *ui, nf_rect area, double seconds_left);
