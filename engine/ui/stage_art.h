// Draws the stage itself: the lanes' backs and lines, and the skin's pictures round them.
#pragma once
#include "ui/lanes.h"

// The skin's colour for the one at `index` of `count`, or else `usual`.
nf_color nf_stage_art_color(const nf_lanes *lanes, nf_stage_color which, int count, int index,
                            nf_color usual);
// The lanes' area if nothing shows through it, and else empty.
nf_rect nf_stage_art_opaque_area(const nf_lanes *lanes);
// Whether the skin has more than a border on either side.
bool nf_stage_art_is_wide(const nf_lanes *lanes);

void nf_stage_art_draw_lanes(nf_canvas *canvas, const nf_lanes *lanes); // Backs and lines.
// Those, and the pictures at the sides.
void nf_stage_art_draw_back(nf_canvas *canvas, const nf_lanes *lanes, nf_anim_time anim_time);
// It changes whenever that would be drawn otherwise in the same skin.
uint64_t nf_stage_art_back_key(const nf_lanes *lanes, nf_anim_time anim_time);
// Returns whether there was any of it.
bool nf_stage_art_draw(nf_canvas *canvas, const nf_lanes *lanes, nf_stage_picture which,
                       nf_anim_time anim_time);
void nf_stage_art_preload(nf_canvas *canvas, const nf_lanes *lanes);
