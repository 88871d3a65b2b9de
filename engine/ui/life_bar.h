// Draws the life bar beside the lanes: the skin's, stood on end, or else a plain one.
#pragma once
#include "judge/play.h"
#include "ui/piece.h"

nf_piece nf_life_bar_piece(const nf_lanes *lanes);
float nf_life_bar_reach(const nf_lanes *lanes); // From the lanes, for the skin's; else 0.
// The plain one is drawn only in a play that can fail.
void nf_life_bar_draw(nf_ui *ui, const nf_lanes *lanes, const nf_play *play, int64_t now_us);
void nf_life_bar_preload(nf_ui *ui, const nf_lanes *lanes);
