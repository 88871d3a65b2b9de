// Draws what lies behind and beside the lanes: the song's picture, its video, or its BGA.
#pragma once
#include "ui/stage.h"
#include "video/media.h"

// Borrows `media`. NULL if that has nothing to show. One that `is_exact` waits for every frame,
// which play must never do.
nf_background *nf_background_create(const nf_background_media *media, bool is_exact);
void nf_background_destroy(nf_background *background); // Before its canvas. Accepts NULL.

// Brings the stage's background to the stage's time and the canvas's size.
void nf_background_update(nf_ui *ui, const nf_stage *stage, nf_problems *problems);

// If the stage is what the next frame draws, this spares it clearing what the background covers.
void nf_background_skip_clear(nf_ui *ui, const nf_background *background); // Accepts NULL.

// `opaque` is the part of the screen that the lanes will cover wholly, from top to bottom, and that
// need not be painted. It is empty if they are see-through.
void nf_background_draw(nf_canvas *canvas, const nf_stage *stage, nf_rect bounds, nf_rect opaque);
nf_rect nf_background_bga_area(const nf_background *background); // May be empty. Accepts NULL.
void nf_background_draw_bga(nf_ui *ui, const nf_stage *stage);
