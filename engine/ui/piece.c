#include "ui/piece.h"

const nf_placement *nf_piece_placement(const nf_lanes *lanes, nf_hud_element element)
{
    return &nf_skin_variant_for(lanes->skin, lanes->keys)->layout[element];
}

nf_side nf_piece_side(const nf_lanes *lanes, nf_hud_element element)
{
    const nf_side side = nf_piece_placement(lanes, element)->side;
    if (side != NF_USUAL_SIDE) {
        return side;
    }
    return element == NF_HUD_SONG ? NF_LEFT_SIDE : NF_RIGHT_SIDE;
}

// A piece beside the lanes grows away from them. The key names stay under their lanes.
static nf_rect grown(const nf_lanes *lanes, nf_hud_element element, nf_rect area, float scale)
{
    static const float fixed_y[NF_HUD_ELEMENTS] = {
        [NF_HUD_COMBO] = 0.5F,     [NF_HUD_GRADE] = 0.5F,     [NF_HUD_TIMING] = 0.5F,
        [NF_HUD_ERROR_BAR] = 0.5F, [NF_HUD_KEY_NAMES] = 0.5F, [NF_HUD_LIFE] = 1,
        [NF_HUD_DANCER] = 1};
    const float middle = area.x + area.w / 2;
    const float fixed_x =
        0.5F + 0.5F * (float)((middle < lanes->area.x) - (middle > lanes->area.x + lanes->area.w));
    const float w = element == NF_HUD_KEY_NAMES ? area.w : area.w * scale;
    const float h = area.h * scale;
    return (nf_rect){area.x + fixed_x * (area.w - w), area.y + fixed_y[element] * (area.h - h), w,
                     h};
}

nf_piece nf_piece_place(const nf_lanes *lanes, nf_hud_element element, nf_rect usual)
{
    const nf_placement *placement = nf_piece_placement(lanes, element);
    const nf_adjustment own = nf_skin_arrangement(lanes->skin)->pieces[element];
    const float scale = nf_adjustment_scale(own);
    const nf_rect home =
        nf_rect_moved(grown(lanes, element, usual, scale), placement->x, placement->y);
    nf_rect area = nf_rect_moved(home, own.x, own.y);
    // It may have been arranged in a larger window, or beside fewer lanes.
    if (!nf_adjustment_equal(own, (nf_adjustment){0})) {
        const nf_rect view = lanes->view;
        area.x = fmaxf(fminf(area.x, view.x + view.w - area.w), view.x);
        area.y = fmaxf(fminf(area.y, view.y + view.h - area.h), view.y);
    }
    const bool is_shown =
        own.visibility == NF_AS_IN_SKIN ? !placement->is_hidden : own.visibility == NF_SHOWN;
    return (nf_piece){area, scale, is_shown && area.w > 0, area.x - home.x, area.y - home.y};
}

nf_piece_zoom nf_piece_begin(nf_canvas *canvas, nf_piece piece)
{
    const nf_rect a = piece.area;
    const float scale = piece.scale;
    return (nf_piece_zoom){{a.x / scale, a.y / scale, a.w / scale, a.h / scale},
                           nf_canvas_zoom(canvas, scale)};
}

void nf_piece_end(nf_canvas *canvas, nf_piece_zoom zoom)
{
    nf_canvas_unzoom(canvas, zoom.saved);
}
