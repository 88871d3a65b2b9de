// A piece of the play screen, such as the combo or the score. It has a usual place, from which the
// skin moves it, and then the player.
#pragma once
#include "ui/lanes.h"

typedef struct nf_piece {
    nf_rect area; // It has no width if this skin has no such piece.
    float scale;
    bool is_shown;
    float moved_x, moved_y; // By the player, as far as there was room.
} nf_piece;

const nf_placement *nf_piece_placement(const nf_lanes *lanes,
                                       nf_hud_element element); // The skin's.
nf_side nf_piece_side(const nf_lanes *lanes,
                      nf_hud_element element); // Of the lanes, before it is moved.
nf_piece nf_piece_place(const nf_lanes *lanes, nf_hud_element element, nf_rect usual);

// Between these two, a piece is drawn in `area` as if at its usual size.
typedef struct nf_piece_zoom {
    nf_rect area;
    float saved;
} nf_piece_zoom;

nf_piece_zoom nf_piece_begin(nf_canvas *canvas, nf_piece piece);
void nf_piece_end(nf_canvas *canvas, nf_piece_zoom zoom);
