// The shapes drawn where a skin has no sprite. Each note type has its own shape, so that none
// depends on colour.
#pragma once
#include "ui/note_art.h"

nf_outline nf_fallback_outline(const nf_note_style *style);
void nf_fallback_head(nf_canvas *canvas, const nf_note_style *style);
void nf_fallback_body(nf_canvas *canvas, const nf_note_style *style);
void nf_fallback_tail(nf_canvas *canvas, const nf_note_style *style);
void nf_fallback_receptor(nf_canvas *canvas, const nf_lane_style *lane, float y, nf_color color,
                          float lit);
// `progress` goes from 0 at the hit to 1 when it is over.
void nf_fallback_hit(nf_canvas *canvas, const nf_lane_style *lane, float y, nf_color color,
                     float progress);
