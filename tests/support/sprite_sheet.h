// A sprite sheet whose figure drifts, with parts that mislead a naive anchor finder: a swinging
// fan, a dark hem that hangs below the feet by varying amounts, and a one-pixel glint.
//
// Row 0 is an idle animation that shifts sideways by sheet_wander. Row 1 is the same, 20 px to the
// right, and hops by sheet_hop; its cell SHEET_BARE_CELL has no socks. The socks alone are pure
// white.
#pragma once

enum { SHEET_CELL_W = 120, SHEET_CELL_H = 140, SHEET_COLUMNS = 6, SHEET_ROWS = 2 };
// The left sock's anchor before any shift, and how far the right sock's is from it.
enum { SHEET_SOCK_X = 48, SHEET_SOCK_Y = 125, SHEET_STANCE = 16, SHEET_BARE_CELL = 2 };

extern const int sheet_wander[SHEET_COLUMNS]; // From -3 to 3, with a mean of 0.
extern const int sheet_hop[SHEET_COLUMNS];

void write_sliding_sheet(const char *png_path);
