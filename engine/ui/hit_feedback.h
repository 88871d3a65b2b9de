// Draws the combo, the latest judgement and the hit error bar.
#pragma once
#include "ui/playfield.h"

void nf_hit_feedback_draw(nf_ui *ui, const nf_lanes *lanes, const nf_playfield_state *scene);
void nf_hit_feedback_preload(nf_ui *ui, const nf_ruleset *rules);
