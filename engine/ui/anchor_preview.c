#include "ui/anchor_preview.h"

#include "platform/gfx/offscreen.h"

// All in pixels of the picture.
enum { GAP = 12, LINE = 26, TEXT_SIZE = 15, MIN_CELL = 130, MIN_WIDTH = 620, CROSS_RADIUS = 9 };
enum { MAX_SIDE = 16384, MAX_MEGAPIXELS = 64 };
// The cell background is a middle grey, against which both light and dark landmarks show.
enum {
    PAGE_COLOR = 0x16181D,
    CELL_COLOR = 0x70757F,
    TEXT_COLOR = 0xE8EAEE,
    MEAN = 0x30E0FF,
    ANCHOR = 0xFF30C0
};
enum { MISSING = 0xFFB030 };

typedef struct preview {
    const nf_sprite_sheet *sheet;
    nf_offscreen picture;
    int zoom;           // Whole, so that small sprites stay sharp.
    int cell_w, cell_h; // With the zoom.
    int step_x, step_y; // From cell to cell, and from strip to strip.
} preview;

// One row of the sheet, before or after. Its last box holds all the cells on top of each other.
typedef struct strip {
    const nf_steady_row *row;
    bool after;
    int top;
} strip;

static SDL_Rect box_of(const preview *p, strip s, size_t column)
{
    return (SDL_Rect){GAP + (int)column * p->step_x, s.top + LINE, p->cell_w, p->cell_h};
}

static nf_point shift_of(strip s, const nf_steady_cell *cell)
{
    return s.after && cell->found ? cell->offset : (nf_point){0, 0};
}

// ---- Labels

// Frees `text`.
static void write_line(const preview *p, int x, int y, int colour, char *text)
{
    nf_canvas *canvas = p->picture.canvas;
    const float unit = 1 / nf_canvas_scale(canvas);
    const nf_rect box = {x * unit, y * unit, (p->picture.surface->w - x) * unit, LINE * unit};
    nf_canvas_text(canvas, box, (nf_style){.size = TEXT_SIZE * unit, .color = NF_RGB(colour)},
                   text);
    free(text);
}

static char *heading_of(strip s)
{
    const nf_steady_row *row = s.row;
    if (row->found == 0) {
        return nf_string_printf("Row %d has no landmark", row->row);
    }
    return s.after ? nf_string_printf("Row %d, after: each cell moved by its offset", row->row)
                   : nf_string_printf("Row %d, before: the anchors spread %g px across and %g down",
                                      row->row, row->spread.x, row->spread.y);
}

static char *caption_of(strip s, size_t column)
{
    const nf_steady_cell *cell = &s.row->cells.items[column];
    if (!cell->found) {
        return nf_string_printf("%zu: no landmark", column);
    }
    return s.after
               ? nf_string_printf("%zu: by %+.1f, %+.1f", column, cell->offset.x, cell->offset.y)
               : nf_string_printf("%zu: at %g, %g", column, cell->anchor.x, cell->anchor.y);
}

static void label_strip(const preview *p, strip s)
{
    const size_t count = s.row->cells.count;
    const int below = s.top + LINE + p->cell_h;
    write_line(p, GAP, s.top, TEXT_COLOR, heading_of(s));
    for (size_t i = 0; i < count; i++) {
        write_line(p, box_of(p, s, i).x, below, s.row->cells.items[i].found ? TEXT_COLOR : MISSING,
                   caption_of(s, i));
    }
    write_line(p, box_of(p, s, count).x, below, TEXT_COLOR, nf_string_copy("all together"));
}

// ---- Pixels

static void blend(Uint32 *onto, const uint8_t *rgba, double opacity)
{
    const nf_color mixed = nf_color_mix(NF_RGB(*onto), (nf_color){rgba[0], rgba[1], rgba[2], 255},
                                        (float)(opacity * rgba[3] / 255));
    *onto = (Uint32)(mixed.r << 16 | mixed.g << 8 | mixed.b);
}

static void paint_cell(const preview *p, strip s, size_t column, SDL_Rect box, double opacity)
{
    const nf_sprite_sheet *sheet = p->sheet;
    const SDL_Surface *surface = p->picture.surface;
    const nf_point shift = shift_of(s, &s.row->cells.items[column]);
    const int dx = (int)floor(shift.x * p->zoom + 0.5);
    const int dy = (int)floor(shift.y * p->zoom + 0.5);
    for (int y = NF_MAX(dy, 0); y < box.h + NF_MIN(dy, 0); y++) {
        Uint32 *line = (Uint32 *)surface->pixels + (box.y + y) * (surface->pitch / 4) + box.x;
        const int from_y = s.row->row * sheet->cell_h + (y - dy) / p->zoom;
        for (int x = NF_MAX(dx, 0); x < box.w + NF_MIN(dx, 0); x++) {
            const int from_x = (int)column * sheet->cell_w + (x - dx) / p->zoom;
            blend(&line[x], nf_pixels_part(sheet->pixels, from_x, from_y, 1, 1).rgba, opacity);
        }
    }
}

static SDL_Point point_in(const preview *p, SDL_Rect box, nf_point spot)
{
    return (SDL_Point){box.x + (int)((spot.x + 0.5) * p->zoom),
                       box.y + (int)((spot.y + 0.5) * p->zoom)};
}

static void fill(const preview *p, SDL_Rect area, Uint32 colour)
{
    SDL_FillRect(p->picture.surface, &area, colour);
}

static void mark_mean(const preview *p, strip s, SDL_Rect box)
{
    if (s.row->found > 0) {
        const SDL_Point at = point_in(p, box, s.row->mean);
        fill(p, (SDL_Rect){at.x, box.y, 1, box.h}, MEAN);
        fill(p, (SDL_Rect){box.x, at.y, box.w, 1}, MEAN);
    }
}

static void mark_anchor(const preview *p, strip s, const nf_steady_cell *cell, SDL_Rect box)
{
    if (cell->found) {
        const nf_point shift = shift_of(s, cell);
        const SDL_Point at =
            point_in(p, box, (nf_point){cell->anchor.x + shift.x, cell->anchor.y + shift.y});
        fill(p, (SDL_Rect){at.x - 1, at.y - CROSS_RADIUS, 3, 2 * CROSS_RADIUS + 1}, ANCHOR);
        fill(p, (SDL_Rect){at.x - CROSS_RADIUS, at.y - 1, 2 * CROSS_RADIUS + 1, 3}, ANCHOR);
    }
}

static void paint_strip(const preview *p, strip s)
{
    const size_t count = s.row->cells.count;
    const SDL_Rect together = box_of(p, s, count);
    fill(p, together, CELL_COLOR);
    for (size_t i = 0, layers = 0; i < count; i++) {
        const SDL_Rect box = box_of(p, s, i);
        fill(p, box, CELL_COLOR);
        paint_cell(p, s, i, box, 1);
        mark_mean(p, s, box);
        mark_anchor(p, s, &s.row->cells.items[i], box);
        if (s.row->cells.items[i].found) {
            paint_cell(p, s, i, together, 1 / (double)NF_MIN(2 + layers, 4));
            layers++;
        }
    }
    mark_mean(p, s, together);
    NF_EACH (const nf_steady_cell, cell, s.row->cells) {
        mark_anchor(p, s, cell, together);
    }
}

// ---- The page

static void for_each_strip(const preview *p, const nf_steady_rows *rows,
                           void (*draw)(const preview *, strip))
{
    for (size_t i = 0; i < 2 * rows->count; i++) {
        draw(p, (strip){&rows->items[i / 2], i % 2 == 1, LINE + GAP + (int)i * p->step_y});
    }
}

static void draw_page(const preview *p, const nf_steady_rows *rows)
{
    nf_canvas_begin(p->picture.canvas, NF_RGB(PAGE_COLOR));
    write_line(p, GAP, GAP / 2, ANCHOR, nf_string_copy("Cross: the cell's anchor"));
    write_line(p, MIN_WIDTH / 3, GAP / 2, MEAN, nf_string_copy("Lines: the row's mean anchor"));
    for_each_strip(p, rows, label_strip);
    nf_canvas_present(p->picture.canvas);
    for_each_strip(p, rows, paint_strip);
}

bool nf_anchor_preview_save(const nf_sprite_sheet *sheet, const nf_steady_rows *rows,
                            const char *png_path, nf_problems *problems)
{
    const int longest = NF_MAX(sheet->cell_w, sheet->cell_h);
    preview p = {.sheet = sheet, .zoom = (MIN_CELL + longest - 1) / longest};
    p.cell_w = sheet->cell_w * p.zoom;
    p.cell_h = sheet->cell_h * p.zoom;
    p.step_x = NF_MAX(p.cell_w, MIN_CELL) + GAP;
    p.step_y = p.cell_h + 2 * LINE + GAP;
    const double w = fmax(GAP + (double)(rows->items[0].cells.count + 1) * p.step_x, MIN_WIDTH);
    const double h = LINE + GAP + 2 * (double)rows->count * p.step_y;
    if (fmax(w, h) > MAX_SIDE || w * h > MAX_MEGAPIXELS * 1e6) {
        return nf_fail(problems, png_path,
                       "the proof would be %.0fx%.0f, past the limit of %d pixels a side and %d "
                       "megapixels; ask for fewer rows, or check the cell's size",
                       w, h, MAX_SIDE, MAX_MEGAPIXELS);
    }
    bool ok = nf_offscreen_open(&p.picture, (int)w, (int)h, problems);
    if (ok) {
        draw_page(&p, rows);
        ok = nf_offscreen_save(&p.picture, png_path, problems);
    }
    nf_offscreen_close(&p.picture);
    return ok;
}
