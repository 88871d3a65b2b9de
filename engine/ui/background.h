// Draws what lies behind and beside the lanes: the song's picture, its video, or its BGA.
#pragma once
#include "ui/stage.h"

// `opaque` is the part of the screen that the lanes will cover wholly, from top to bottom, and that
// need not be painted. It is empty if they are see-through.
void nf_background_draw(nf_ui *ui, const nf_stage *stage, const nf_lanes *lanes, nf_rect opaque);
