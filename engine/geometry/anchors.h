// Sprite anchors: finds the offsets that keep an animation from sliding. When the frames of an
// animation are drawn one by one, the figure stands in a slightly different place in each, and
// seems to slide. The centre of mass moves with a swinging fan, and the lowest pixel with a hem, so
// we follow a landmark that should stay put, such as a white sock.
//
// Each row of cells is one animation. Positions are in the sheet's pixels, from the cell's top
// left.
#pragma once
#include "base/array.h"

// Four bytes a pixel: red, green, blue, and alpha that is not premultiplied.
typedef struct nf_pixels {
    const uint8_t *rgba;
    int w, h;
    size_t pitch; // Bytes from one row to the next.
} nf_pixels;

// The part must lie within the whole.
static inline nf_pixels nf_pixels_part(nf_pixels whole, int x, int y, int w, int h)
{
    return (nf_pixels){whole.rgba + (size_t)y * whole.pitch + (size_t)x * 4, w, h, whole.pitch};
}

// The lowest row with a pixel whose alpha is above `alpha`; -1 if there is none.
int nf_pixels_lowest_row(nf_pixels pixels, int alpha);

typedef enum nf_shade { NF_SHADE_LIGHT, NF_SHADE_DARK, NF_SHADE_COLOURED } nf_shade;

// What to look for.
typedef struct nf_landmark {
    int figure_alpha;   // The figure ends at the lowest pixel with more alpha than this.
    int band_rows;      // How many rows to search, up from there.
    int landmark_alpha; // The landmark's pixels have more alpha than this.
    nf_shade shade;
    int brightness;  // A light pixel's mean of R, G and B is above this, and a dark one's below.
    uint32_t colour; // 0xRRGGBB. A coloured pixel is within `tolerance` of it in each channel.
    int tolerance;
    int min_width;  // A narrower run of columns is ignored as a highlight.
    bool rightmost; // Of the runs; else the leftmost is taken.
} nf_landmark;

nf_landmark nf_landmark_default(nf_shade shade);

typedef struct nf_point {
    double x, y;
} nf_point;

// The middle of the landmark's bottom edge. False if the cell has no landmark.
bool nf_anchor_find(nf_pixels cell, const nf_landmark *landmark, nf_point *anchor);

typedef struct nf_steady_cell {
    bool found; // If not, the rest means nothing.
    nf_point anchor;
    nf_point offset; // Moves the anchor to the row's mean, rounded to 0.1.
} nf_steady_cell;

typedef struct nf_steady_row {
    int row;
    int found;       // How many cells have a landmark.
    nf_point mean;   // Of their anchors. Aligning to it leaves the figure as a whole where it was.
    nf_point spread; // Greatest minus least.
    NF_ARRAY(nf_steady_cell) cells;
} nf_steady_row;

typedef NF_ARRAY(nf_steady_row) nf_steady_rows;

typedef struct nf_sprite_sheet {
    nf_pixels pixels;
    int cell_w, cell_h;
} nf_sprite_sheet;

// `row` must be on the sheet. The caller frees the cells' items.
nf_steady_row nf_steady_measure(const nf_sprite_sheet *sheet, int row, const nf_landmark *landmark);
void nf_steady_rows_free(nf_steady_rows *rows);

// How far an offset moves a sprite on screen: it applies inside the sprite's own scale and flip.
// A negative scale is a flip.
static inline nf_point nf_steady_shift(nf_point offset, double scale_x, double scale_y)
{
    return (nf_point){offset.x * scale_x, offset.y * scale_y};
}
