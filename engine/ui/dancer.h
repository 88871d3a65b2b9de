// Draws the dancer beside the lanes. The animation frame depends only on the play and the song
// time.
#pragma once
#include "judge/play.h"
#include "ui/ui.h"

// The dancer stands at the bottom centre of `room`, shrunk to fit, and faces the lanes.
void nf_dancer_draw(nf_ui *ui, nf_rect room, nf_side side, const nf_play *play, int64_t now_us);
nf_rect nf_dancer_area(const nf_ui *ui,
                       nf_rect room); // What she takes of it; empty if there is none.
void nf_dancer_preload(nf_ui *ui, nf_rect room, nf_side side);
