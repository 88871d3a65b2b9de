#include "cli/command.h"

#include "files/skin_offsets.h"
#include "formats/text/json_writer.h"
#include "geometry/anchors.h"
#include "platform/gfx/image.h"
#include "ui/anchor_preview.h"

// ---- Measuring

static nf_landmark default_landmark(const nf_arguments *arguments)
{
    if (arguments->text[NF_OPT_COLOUR]) {
        return nf_landmark_default(NF_SHADE_COLOURED);
    }
    return nf_landmark_default(arguments->text[NF_OPT_DARK] ? NF_SHADE_DARK : NF_SHADE_LIGHT);
}

static nf_landmark landmark_from(const nf_arguments *arguments)
{
    const char *const *text = arguments->text;
    nf_landmark landmark = default_landmark(arguments);
    int *const numbers[NF_OPTIONS] = {[NF_OPT_FIGURE_ALPHA] = &landmark.figure_alpha,
                                      [NF_OPT_BAND] = &landmark.band_rows,
                                      [NF_OPT_BRIGHTNESS] = &landmark.brightness,
                                      [NF_OPT_LANDMARK_ALPHA] = &landmark.landmark_alpha,
                                      [NF_OPT_MIN_WIDTH] = &landmark.min_width,
                                      [NF_OPT_TOLERANCE] = &landmark.tolerance};
    for (int option = 0; option < NF_OPTIONS; option++) {
        if (numbers[option] && text[option]) {
            *numbers[option] = (int)arguments->number[option];
        }
    }
    landmark.colour = arguments->colour;
    landmark.rightmost = text[NF_OPT_RIGHTMOST] != NULL;
    return landmark;
}

// Empty padding is harmless, but a figure outside the grid means that the cell's size is wrong.
static bool check_grid(const nf_sprite_sheet *sheet, const char *path, nf_problems *problems)
{
    const nf_pixels all = sheet->pixels;
    const int extra_w = all.w % sheet->cell_w;
    const int extra_h = all.h % sheet->cell_h;
    if (extra_w == 0 && extra_h == 0) {
        return true;
    }
    const nf_pixels right = nf_pixels_part(all, all.w - extra_w, 0, extra_w, all.h);
    const nf_pixels below = nf_pixels_part(all, 0, all.h - extra_h, all.w, extra_h);
    if (extra_w == all.w || extra_h == all.h || nf_pixels_lowest_row(right, 0) >= 0 ||
        nf_pixels_lowest_row(below, 0) >= 0) {
        return nf_fail(problems, path,
                       "a sheet of %dx%d does not divide into cells of %dx%d; check --cell", all.w,
                       all.h, sheet->cell_w, sheet->cell_h);
    }
    nf_warn(problems, path,
            "cells of %dx%d leave an empty margin on a sheet of %dx%d; check --cell", sheet->cell_w,
            sheet->cell_h, all.w, all.h);
    return true;
}

static bool check_rows(const nf_arguments *arguments, int count, nf_problems *problems)
{
    for (int row = count; row < NF_MAX_SHEET_ROWS; row++) {
        if (arguments->rows[row]) {
            return nf_fail(problems, arguments->operands[0],
                           "there is no row %d; the sheet has rows 0 to %d", row, count - 1);
        }
    }
    return count <= NF_MAX_SHEET_ROWS ||
           nf_fail(problems, arguments->operands[0],
                   "the sheet has more rows than the limit of %d; check --cell", NF_MAX_SHEET_ROWS);
}

static bool check_found(const nf_steady_rows *rows, const char *path, nf_problems *problems)
{
    bool any = false;
    NF_EACH (const nf_steady_row, row, *rows) {
        any = any || row->found > 0;
    }
    if (!any) {
        return nf_fail(problems, path,
                       "no cell has a landmark near the bottom of its figure; describe yours with "
                       "--dark, --colour or --brightness, or look higher with --band");
    }
    NF_EACH (const nf_steady_row, row, *rows) {
        for (size_t i = 0; i < row->cells.count; i++) {
            if (!row->cells.items[i].found) {
                nf_warn(problems, path, "cell %zu of row %d has no landmark, so it gets no offset",
                        i, row->row);
            }
        }
    }
    return true;
}

static bool measure(const nf_arguments *arguments, const nf_sprite_sheet *sheet,
                    nf_steady_rows *out, nf_problems *problems)
{
    const char *path = arguments->operands[0];
    const nf_landmark landmark = landmark_from(arguments);
    const int count = sheet->pixels.h / sheet->cell_h;
    if (!check_grid(sheet, path, problems) || !check_rows(arguments, count, problems)) {
        return false;
    }
    for (int row = 0; row < count; row++) {
        if (!arguments->text[NF_OPT_ROW] || arguments->rows[row]) {
            NF_PUSH(*out, nf_steady_measure(sheet, row, &landmark));
        }
    }
    return check_found(out, path, problems);
}

// ---- Printing

// An anchor's y is a whole row, and is written as one.
static void write_point(nf_json_writer *out, const char *key, bool known, nf_point point,
                        bool is_anchor)
{
    if (!known) {
        nf_write_null(out, key);
        return;
    }
    nf_write_list(out, key, NF_ONE_LINE);
    nf_write_number(out, NULL, point.x, 2);
    if (is_anchor) {
        nf_write_integer(out, NULL, (int64_t)point.y);
    } else {
        nf_write_number(out, NULL, point.y, 2);
    }
    nf_write_close(out);
}

static void write_cells(nf_json_writer *out, const nf_steady_rows *rows, bool anchors)
{
    nf_write_list(out, anchors ? "anchors" : "offsets", NF_ONE_LINE);
    NF_EACH (const nf_steady_row, row, *rows) {
        NF_EACH (const nf_steady_cell, cell, row->cells) {
            write_point(out, NULL, cell->found, anchors ? cell->anchor : cell->offset, anchors);
        }
    }
    nf_write_close(out);
}

static nf_text as_json(const nf_steady_rows *rows)
{
    nf_json_writer out = {0};
    nf_point widest = {0, 0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    write_cells(&out, rows, true);
    write_cells(&out, rows, false);
    nf_write_list(&out, "rows", NF_LINE_EACH);
    NF_EACH (const nf_steady_row, row, *rows) {
        nf_write_object(&out, NULL, NF_ONE_LINE);
        nf_write_integer(&out, "row", row->row);
        nf_write_integer(&out, "cells", (int64_t)row->cells.count);
        write_point(&out, "mean", row->found > 0, row->mean, false);
        write_point(&out, "spread", row->found > 0, row->spread, false);
        nf_write_close(&out);
        widest = (nf_point){fmax(widest.x, row->spread.x), fmax(widest.y, row->spread.y)};
    }
    nf_write_close(&out);
    write_point(&out, "spread", true, widest, false);
    nf_write_close(&out);
    return out.text;
}

static void describe_row(nf_text *out, const nf_steady_row *row)
{
    if (row->found == 0) {
        nf_text_printf(out, "Row %d: no landmark\n", row->row);
        return;
    }
    nf_text_printf(out, "Row %d: the anchors spread %g px across and %g down, around %.1f, %.1f\n",
                   row->row, row->spread.x, row->spread.y, row->mean.x, row->mean.y);
    NF_EACH (const nf_steady_cell, cell, row->cells) {
        nf_text_printf(out, "  cell %-3td ", cell - row->cells.items);
        if (cell->found) {
            nf_text_printf(out, "anchor %6.1f, %-4.0f offset %+5.1f, %+.1f\n", cell->anchor.x,
                           cell->anchor.y, cell->offset.x, cell->offset.y);
        } else {
            nf_text_add(out, "no landmark\n");
        }
    }
}

static nf_text as_text(const nf_steady_rows *rows)
{
    nf_text out = {0};
    NF_EACH (const nf_steady_row, row, *rows) {
        describe_row(&out, row);
    }
    return out;
}

// ---- The command

// Adds what was done to `output`.
static bool save_in_skin(const nf_arguments *arguments, const nf_sprite_sheet *sheet,
                         const nf_steady_rows *rows, nf_text *output, nf_problems *problems)
{
    nf_skin_folder skin = {0};
    const int sprites =
        nf_skin_folder_find(arguments->text[NF_OPT_SKIN], &skin, problems)
            ? nf_skin_save_offsets(&skin, arguments->operands[0], sheet, rows, problems)
            : 0;
    if (sprites > 0 && !arguments->text[NF_OPT_JSON]) {
        nf_text_printf(output, "Wrote the offsets of %d sprite%s into ", sprites,
                       sprites == 1 ? "" : "s");
        nf_text_add_printable(output, skin.file);
        nf_text_add(output, "\n");
    }
    nf_skin_folder_free(&skin);
    return sprites > 0;
}

static bool save_preview(const nf_arguments *arguments, const nf_sprite_sheet *sheet,
                         const nf_steady_rows *rows, nf_problems *problems)
{
    return nf_arguments_protect_input(arguments, NF_OPT_OUT, problems) &&
           nf_anchor_preview_save(sheet, rows, arguments->text[NF_OPT_OUT], problems);
}

static bool save_and_print(const nf_arguments *arguments, const nf_sprite_sheet *sheet,
                           const nf_steady_rows *rows, nf_problems *problems)
{
    nf_text output = arguments->text[NF_OPT_JSON] ? as_json(rows) : as_text(rows);
    if (arguments->text[NF_OPT_SKIN] && !save_in_skin(arguments, sheet, rows, &output, problems)) {
        free(output.items);
        return false;
    }
    return nf_print(output, problems);
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    SDL_Surface *image = nf_image_read_rgba(arguments->operands[0], problems);
    if (!image) {
        return false;
    }
    const nf_sprite_sheet sheet = {{image->pixels, image->w, image->h, (size_t)image->pitch},
                                   arguments->width,
                                   arguments->height};
    nf_steady_rows rows = {0};
    bool ok = measure(arguments, &sheet, &rows, problems) &&
              (!arguments->text[NF_OPT_OUT] || save_preview(arguments, &sheet, &rows, problems)) &&
              save_and_print(arguments, &sheet, &rows, problems);
    nf_steady_rows_free(&rows);
    SDL_FreeSurface(image);
    return ok;
}

const nf_command nf_steady_command = {
    .name = "steady",
    .operands = "SHEET.png",
    .min_operands = 1,
    .max_operands = 1,
    .required = NF_OPT(CELL),
    .optional = NF_OPT(ROW) | NF_OPT(OUT) | NF_OPT(SKIN) | NF_OPT(FIGURE_ALPHA) | NF_OPT(BAND) |
                NF_OPT(BRIGHTNESS) | NF_OPT(LANDMARK_ALPHA) | NF_OPT(MIN_WIDTH) | NF_OPT(DARK) |
                NF_OPT(COLOUR) | NF_OPT(TOLERANCE) | NF_OPT(RIGHTMOST) | NF_OPT(JSON),
    .summary = "Measures the offsets that stop a sprite from sliding; --skin saves them in a skin.",
    .run = run,
};
