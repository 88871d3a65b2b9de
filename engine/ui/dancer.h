// The character beside the lanes. What she is doing is a function of the play and the song time.
#pragma once
#include "judge/play.h"
#include "ui/ui.h"

// She stands on the middle of the bottom of `room`, smaller if she must be, and faces the lanes.
void nf_dancer_draw(nf_ui *ui, nf_rect room, nf_side side, const nf_play *play, int64_t now_us);
void nf_dancer_preload(nf_ui *ui, nf_rect room, nf_side side);
