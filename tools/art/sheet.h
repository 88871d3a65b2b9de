// A sheet is one PNG: a grid of equal cells, each drawn by the same function with the origin at the
// cell's centre. Every part of the art is a list of sheets that ends with one without a name.
#pragma once
#include "pen.h"

typedef struct cell {
    int column, row;
    const void *subject; // The sheet's.
} cell;

typedef struct sheet {
    const char *name;  // Its path under engine/assets.
    int width, height; // Of a cell.
    int columns, rows;
    void (*draw)(cairo_t *cr, cell at);
    const void *subject; // Lets one function draw several sheets.
} sheet;

enum { NOTE_SIZE = 192, HIT_CELLS = 8 };

extern const sheet note_sheets[], contrast_sheets[], dancer_sheets[], icon_sheets[];
