// Draws notes, receptors and hit effects with the skin's sprites, and where it has none, plain
// shapes. Each is centred on the point that it is given.
#pragma once
#include "judge/judge.h"
#include "skin/skin.h"
#include "ui/theme.h"

// What is needed to draw one lane in one frame.
typedef struct nf_lane_style {
    const nf_skin *skin;
    int keys, index;
    float x, width;
    bool rises;
    nf_anim_time anim_time;
    float widening; // How much wider than `width` this lane is, where a skin's lanes differ.
    const nf_stage_spec *stage; // NULL for the game's own.
    float view_height;
} nf_lane_style;

typedef struct nf_note_style {
    nf_lane_style lane;
    nf_note_type type;
    nf_note_state state;
    nf_color color; // By its lane or by its snap.
    float y, end_y;
    double stripe_y; // The origin of the pattern on a hold's body.
} nf_note_style;

typedef struct nf_outline {
    nf_rect area;
    bool is_round;
} nf_outline;

nf_outline nf_head_outline(const nf_note_style *style);
// Where a skin has notes on time at their leading edge, these move a note's ends, and the judge
// line, to the centres that the rest of this file is given.
void nf_note_centre(nf_note_style *style);
float nf_receptor_y(const nf_lane_style *lane, float judge_y);

void nf_draw_body(nf_canvas *canvas, const nf_note_style *style); // Only holds and rolls have one.
void nf_draw_head(nf_canvas *canvas, const nf_note_style *style);
// A picture that runs most of the way and ends just short of where notes appear has a lane cover
// in it, which other lanes than the skin's own have moved. This takes it to the edge again.
nf_rect nf_stretch_lane_cover(nf_rect area, float view_height, bool rises);
void nf_draw_receptor(nf_canvas *canvas, const nf_lane_style *lane, float y, nf_color color,
                      float lit);
// Draws nothing once it is over.
void nf_draw_hit(nf_canvas *canvas, const nf_lane_style *lane, float y, nf_color color,
                 nf_anim_time since);
// NF_PART_HOLD_LIGHT or NF_PART_KEY_LIGHT. Returns whether the skin has it.
bool nf_draw_light(nf_canvas *canvas, const nf_lane_style *lane, nf_part part, float y,
                   nf_color color);
// Caches every sprite and shape that the lane may show, so that none delays a frame.
void nf_preload_lane(nf_canvas *canvas, const nf_lane_style *lane);
