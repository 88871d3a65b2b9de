// Draws the text beside the lanes: the song, the score and the pacemaker.
#pragma once
#include "ui/stage.h"

#define NF_SCORE_WIDTH 156.0F
#define NF_PACEMAKER_HEIGHT 46.0F

float nf_hud_song_height(nf_canvas *canvas, const nf_stage *stage, float width);
float nf_hud_score_height(const nf_skin *skin, const nf_stage *stage);

// Each fills `area` from the top.
void nf_hud_draw_song(nf_ui *ui, nf_rect area, const nf_stage *stage);
void nf_hud_draw_score(nf_ui *ui, nf_rect area, const nf_stage *stage);
void nf_hud_draw_pacemaker(nf_ui *ui, nf_rect area, const char *rival, double lead);

// The song's bar and times alone, cut off the top of `area`.
void nf_hud_draw_progress(nf_canvas *canvas, nf_rect *area, const nf_stage *stage);

void nf_hud_preload_song(nf_ui *ui);
void nf_hud_preload_score(nf_ui *ui, float width);
