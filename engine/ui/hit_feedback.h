// Draws the combo, the latest grade, its early or late, and the hit error bar.
//
// Notes cross all of these, and must not hide the grade nor be hidden by it. So its text goes over
// them with a dark outline, and its picture goes under them and then again, half clear, over them.
#pragma once
#include "ui/playfield.h"

// Fills in these four of `pieces`, which has an entry for each nf_hud_element.
void nf_hit_feedback_lay_out(const nf_lanes *lanes, const nf_ruleset *rules, nf_piece *pieces);
void nf_hit_feedback_draw_under(nf_ui *ui, const nf_lanes *lanes, const nf_playfield_state *scene);
// `is_covered` says that a lane cover or the like may have hidden what was drawn under.
void nf_hit_feedback_draw_over(nf_ui *ui, const nf_lanes *lanes, const nf_playfield_state *scene,
                               bool is_covered);
void nf_hit_feedback_preload(nf_ui *ui, const nf_lanes *lanes, const nf_ruleset *rules);
