// What the lanes say about the last hit: the combo, the grade, and the bar of recent errors.
#pragma once
#include "ui/playfield.h"

void nf_feedback_draw(nf_ui *ui, const nf_lanes *lanes, const nf_scene *scene);
void nf_feedback_warm(nf_ui *ui, const nf_ruleset *rules);
