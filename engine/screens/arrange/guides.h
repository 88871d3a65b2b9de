// The lines that a piece snaps to: the window's middle and margins, and the edges and middles of
// the other pieces. It snaps to its usual place too.
#pragma once
#include "ui/stage.h"

typedef enum nf_axis { NF_ACROSS, NF_DOWN } nf_axis;

typedef struct nf_guide {
    float line;     // Where it is on the axis.
    float distance; // How far the piece must move to be on it.
    bool is_usual_place;
} nf_guide;

typedef struct nf_guides {
    nf_guide items[3 * NF_HUD_ELEMENTS + 4];
    int count;
} nf_guides;

nf_guides nf_guides_for(const nf_stage_layout *layout, nf_hud_element element, nf_axis axis);
// `distance`, or that of a guide close to it.
float nf_guides_snap(const nf_guides *guides, float distance);
// `distance`, or less if there is a guide on the way.
float nf_guides_stop(const nf_guides *guides, float distance);
bool nf_guide_is_met(nf_guide guide);
