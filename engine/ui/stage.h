// The whole picture of a play: the playfield, and the figures in and around it.
#pragma once
#include "chart/summary.h"
#include "platform/gfx/image.h"
#include "ui/playfield.h"
#include "ui/ui.h"

typedef struct nf_stage {
    nf_playfield_state scene;
    const nf_settings *settings;
    const nf_summary *summary;
    nf_image *background; // May be NULL.
    const char *player;   // Who is at the keys, if not the player; else NULL.
    bool is_crowded; // The screen has more to show beside the lanes, and there is no room to dance.
} nf_stage;

nf_lanes nf_stage_lanes(const nf_ui *ui, int keys, const nf_settings *settings);
// The column to the left or the right of the lanes.
nf_rect nf_stage_side(const nf_ui *ui, const nf_lanes *lanes, nf_side side);
// The one that a piece is in, before the skin moves it about.
nf_side nf_stage_side_of(const nf_lanes *lanes, nf_hud_element piece);
void nf_stage_draw(nf_ui *ui, const nf_stage *stage);
// Makes every glyph and shape that the stage may come to show at the present size.
void nf_stage_preload(nf_ui *ui, const nf_stage *stage);
