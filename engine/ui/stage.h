// Draws the whole gameplay view: background, playfield and HUD.
#pragma once
#include "chart/summary.h"
#include "ui/playfield.h"
#include "ui/ui.h"

#define NF_HALF_HEADING 66.0F // Left clear over the score of a half, for who plays it.

typedef struct nf_background nf_background;

typedef struct nf_stage {
    nf_playfield_state scene;
    const nf_settings *settings;
    const nf_summary *summary;
    nf_background *background; // May be NULL.
    const char *player;        // A label such as autoplay or replay; NULL in live play.
    bool is_crowded; // The screen needs the space beside the lanes, so the dancer and the figures
                     // are hidden.
    // With a side, it has only that half of the window, with its score towards the middle, and no
    // song, dancer or BGA.
    nf_side half;
} nf_stage;

nf_lanes nf_stage_lanes(const nf_ui *ui, const nf_chart *chart, const nf_settings *settings);
// The column to the left or the right of the lanes.
nf_rect nf_stage_side(const nf_ui *ui, const nf_lanes *lanes, nf_side side);

typedef struct nf_stage_layout {
    nf_lanes lanes;
    nf_piece pieces[NF_HUD_ELEMENTS];
} nf_stage_layout;

nf_stage_layout nf_stage_lay_out(const nf_ui *ui, const nf_stage *stage);

void nf_stage_draw(nf_ui *ui, const nf_stage *stage); // All but the pacemaker.
// The left half's and the right half's, over the first's background.
void nf_stage_draw_halves(nf_ui *ui, const nf_stage stages[2]);
void nf_stage_draw_pacemaker(nf_ui *ui, const nf_stage *stage, const nf_stage_layout *layout,
                             const char *rival, double lead);
// Darkens what is behind `area` enough for text to be read there, if it could be too bright.
void nf_stage_draw_backing(nf_ui *ui, const nf_stage *stage, const nf_lanes *lanes, nf_rect area,
                           float opacity);
// Caches every glyph and shape that the stage may show at the current size.
void nf_stage_preload(nf_ui *ui, const nf_stage *stage);
