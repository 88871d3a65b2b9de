// What notes, receptors and hits look like. Each is centred on the point that it is given, and
// each type of note has a shape of its own, so that none depends on colour.
#pragma once
#include "core/judge.h"
#include "ui/theme.h"

typedef struct nf_note_look {
    nf_note_type type;
    nf_note_state state;
    nf_color color; // The lane's.
    float x, y, end_y;
    double stripe_y; // A roll's stripes keep step with this.
    float lane_width;
} nf_note_look;

void nf_draw_body(nf_canvas *canvas, const nf_note_look *look); // Only holds and rolls have one.
void nf_draw_head(nf_canvas *canvas, const nf_note_look *look);
typedef struct nf_outline {
    nf_rect area;
    bool is_round;
} nf_outline;

nf_outline nf_head_outline(const nf_note_look *look);

void nf_draw_receptor(nf_canvas *canvas, float x, float y, float lane_width, nf_color color,
                      float lit);
// `progress` goes from 0 at the hit to 1 when it is over.
void nf_draw_burst(nf_canvas *canvas, float x, float y, float lane_width, nf_color color,
                   float progress);
