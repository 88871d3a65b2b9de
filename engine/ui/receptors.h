// Draws what answers the keys at the judge line: receptors, key names, lights and hits.
#pragma once
#include "ui/playfield.h"

// How brightly each lane is lit: 1 while its key is down, and fading once it is up.
typedef struct nf_key_lights {
    float lanes[NF_MAX_KEYS];
} nf_key_lights;

nf_key_lights nf_key_lights_of(const nf_playfield_state *scene);
nf_color nf_lane_tint(const nf_lanes *lanes, const nf_chart *chart, int lane);
nf_piece nf_key_names_piece(const nf_lanes *lanes);

void nf_key_lights_draw(nf_canvas *canvas, const nf_lanes *lanes, const nf_playfield_state *scene,
                        const nf_key_lights *lights);
void nf_receptors_draw(nf_canvas *canvas, const nf_lanes *lanes, const nf_playfield_state *scene,
                       const nf_key_lights *lights); // With their names.
void nf_hits_draw(nf_canvas *canvas, const nf_lanes *lanes, const nf_playfield_state *scene);
// `held` has a bit for each lane in which a hold is being held.
void nf_hold_lights_draw(nf_canvas *canvas, const nf_lanes *lanes, const nf_playfield_state *scene,
                         uint32_t held);
