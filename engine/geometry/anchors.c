#include "geometry/anchors.h"

#include <assert.h>

enum { RED, GREEN, BLUE, ALPHA };

nf_landmark nf_landmark_default(nf_shade shade)
{
    enum { LIGHT = 140 };
    return (nf_landmark){.figure_alpha = 24,
                         .band_rows = 10,
                         .landmark_alpha = 128,
                         .shade = shade,
                         .brightness = shade == NF_SHADE_DARK ? 255 - LIGHT : LIGHT,
                         .tolerance = 40,
                         .min_width = 2};
}

static const uint8_t *pixel_at(nf_pixels pixels, int x, int y)
{
    return nf_pixels_part(pixels, x, y, 1, 1).rgba;
}

int nf_pixels_lowest_row(nf_pixels pixels, int alpha)
{
    for (int y = pixels.h - 1; y >= 0; y--) {
        for (int x = 0; x < pixels.w; x++) {
            if (pixel_at(pixels, x, y)[ALPHA] > alpha) {
                return y;
            }
        }
    }
    return -1;
}

static bool has_shade(const uint8_t *pixel, const nf_landmark *landmark)
{
    if (landmark->shade == NF_SHADE_COLOURED) {
        const int colour = (int)landmark->colour;
        return abs(pixel[RED] - (colour >> 16 & 255)) <= landmark->tolerance &&
               abs(pixel[GREEN] - (colour >> 8 & 255)) <= landmark->tolerance &&
               abs(pixel[BLUE] - (colour & 255)) <= landmark->tolerance;
    }
    const int sum = pixel[RED] + pixel[GREEN] + pixel[BLUE];
    return landmark->shade == NF_SHADE_DARK ? sum < 3 * landmark->brightness
                                            : sum > 3 * landmark->brightness;
}

// The lowest of a column's pixels in the band that belongs to a landmark; -1 if none does.
static int lowest_landmark_pixel(nf_pixels cell, int x, int bottom, const nf_landmark *landmark)
{
    for (int y = bottom; y >= 0 && y > bottom - landmark->band_rows; y--) {
        const uint8_t *pixel = pixel_at(cell, x, y);
        if (pixel[ALPHA] > landmark->landmark_alpha && has_shade(pixel, landmark)) {
            return y;
        }
    }
    return -1;
}

bool nf_anchor_find(nf_pixels cell, const nf_landmark *landmark, nf_point *anchor)
{
    const int bottom = nf_pixels_lowest_row(cell, landmark->figure_alpha);
    bool found = false;
    int width = 0; // Of the current run of columns.
    int lowest = -1;
    for (int x = 0; x <= cell.w && (!found || landmark->rightmost); x++) {
        const int y = x < cell.w ? lowest_landmark_pixel(cell, x, bottom, landmark) : -1;
        if (y < 0 && width >= NF_MAX(landmark->min_width, 1)) {
            *anchor = (nf_point){x - (width + 1) / 2.0, lowest};
            found = true;
        }
        width = y < 0 ? 0 : width + 1;
        lowest = y < 0 ? -1 : NF_MAX(lowest, y);
    }
    return found;
}

// Takes the sum and not the mean, so that a true half always rounds away from zero.
static double offset_to_mean(double anchor, double sum, int count)
{
    return round(10 * (sum - anchor * count) / count) / 10 + 0.0; // The 0.0 makes -0 into 0.
}

static void align_to_mean(nf_steady_row *row)
{
    nf_point sum = {0, 0};
    nf_point min = {INFINITY, INFINITY};
    nf_point max = {0, 0};
    NF_EACH (const nf_steady_cell, cell, row->cells) {
        if (cell->found) {
            const nf_point at = cell->anchor;
            sum = (nf_point){sum.x + at.x, sum.y + at.y};
            min = (nf_point){fmin(min.x, at.x), fmin(min.y, at.y)};
            max = (nf_point){fmax(max.x, at.x), fmax(max.y, at.y)};
        }
    }
    row->mean = (nf_point){sum.x / row->found, sum.y / row->found};
    row->spread = (nf_point){max.x - min.x, max.y - min.y};
    NF_EACH (nf_steady_cell, cell, row->cells) {
        if (cell->found) {
            cell->offset = (nf_point){offset_to_mean(cell->anchor.x, sum.x, row->found),
                                      offset_to_mean(cell->anchor.y, sum.y, row->found)};
        }
    }
}

nf_steady_row nf_steady_measure(const nf_sprite_sheet *sheet, int row, const nf_landmark *landmark)
{
    const int w = sheet->cell_w;
    const int h = sheet->cell_h;
    assert(w > 0 && h > 0 && row >= 0 && row < sheet->pixels.h / h);
    nf_steady_row out = {.row = row};
    for (int x = 0; x + w <= sheet->pixels.w; x += w) {
        nf_steady_cell cell = {0};
        cell.found =
            nf_anchor_find(nf_pixels_part(sheet->pixels, x, row * h, w, h), landmark, &cell.anchor);
        out.found += cell.found;
        NF_PUSH(out.cells, cell);
    }
    if (out.found > 0) {
        align_to_mean(&out);
    }
    return out;
}

void nf_steady_rows_free(nf_steady_rows *rows)
{
    NF_EACH (nf_steady_row, row, *rows) {
        free(row->cells.items);
    }
    free(rows->items);
    *rows = (nf_steady_rows){0};
}
