#include "screens/arrange/guides.h"

#define REACH 7.0F
#define TOLERANCE 0.65F // The lanes lie on whole pixels, which may be larger than units.

enum { START, MIDDLE, END, MARKS };

static float mark_of(nf_rect area, nf_axis axis, int mark)
{
    return axis == NF_ACROSS ? area.x + area.w * (float)mark / 2
                             : area.y + area.h * (float)mark / 2;
}

// Like meets like: a left edge snaps to left edges, and a middle to middles.
static void add_marks(nf_guides *guides, nf_rect moving, nf_rect other, nf_axis axis)
{
    for (int mark = START; mark < MARKS; mark++) {
        const float line = mark_of(other, axis, mark);
        guides->items[guides->count++] =
            (nf_guide){line, line - mark_of(moving, axis, mark), false};
    }
}

nf_guides nf_guides_for(const nf_stage_layout *layout, nf_hud_element element, nf_axis axis)
{
    const nf_piece piece = layout->pieces[element];
    const float moved = axis == NF_ACROSS ? piece.moved_x : piece.moved_y;
    nf_guides guides = {{{mark_of(piece.area, axis, MIDDLE) - moved, -moved, true}}, 1};
    add_marks(&guides, piece.area, nf_rect_inset(layout->lanes.view, NF_MARGIN, NF_MARGIN), axis);
    // The other pieces go where the lanes and the judge line take them, and so cannot guide those.
    if (element == NF_HUD_LANES || element == NF_HUD_JUDGE_LINE) {
        return guides;
    }
    for (nf_hud_element other = 0; other < NF_HUD_ELEMENTS; other++) {
        const bool follows = element == NF_HUD_GRADE && other == NF_HUD_TIMING;
        if (other != element && !follows && layout->pieces[other].is_shown) {
            add_marks(&guides, piece.area, layout->pieces[other].area, axis);
        }
    }
    return guides;
}

float nf_guides_snap(const nf_guides *guides, float distance)
{
    float snapped = distance;
    float nearest = REACH;
    for (const nf_guide *guide = guides->items; guide < guides->items + guides->count; guide++) {
        if (fabsf(guide->distance - distance) < nearest) {
            nearest = fabsf(guide->distance - distance);
            snapped = guide->distance;
            if (guide->is_usual_place) {
                break;
            }
        }
    }
    return snapped;
}

float nf_guides_stop(const nf_guides *guides, float distance)
{
    for (const nf_guide *guide = guides->items; guide < guides->items + guides->count; guide++) {
        if (!nf_guide_is_met(*guide) && guide->distance * distance > 0 &&
            fabsf(guide->distance) < fabsf(distance)) {
            distance = guide->distance;
        }
    }
    return distance;
}

bool nf_guide_is_met(nf_guide guide)
{
    return fabsf(guide.distance) < TOLERANCE;
}
