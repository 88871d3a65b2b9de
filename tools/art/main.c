// Draws every bundled picture. tools/make-art runs it.
#include "sheet.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static void draw_cell(cairo_t *cr, const sheet *art, int column, int row)
{
    cairo_save(cr);
    cairo_rectangle(cr, column * art->width, row * art->height, art->width, art->height);
    cairo_clip(cr);
    cairo_translate(cr, (column + 0.5) * art->width, (row + 0.5) * art->height);
    art->draw(cr, (cell){column, row, art->subject});
    cairo_restore(cr);
}

static cairo_status_t write_sheet(const sheet *art, const char *path)
{
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, art->columns * art->width, art->rows * art->height);
    cairo_t *cr = cairo_create(image);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (int row = 0; row < art->rows; row++) {
        for (int column = 0; column < art->columns; column++) {
            draw_cell(cr, art, column, row);
        }
    }
    cairo_status_t status = cairo_status(cr);
    if (status == CAIRO_STATUS_SUCCESS) {
        status = cairo_surface_write_to_png(image, path);
    }
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    return status;
}

static bool make_sheet(const sheet *art, const char *folder)
{
    char path[4096];
    if (snprintf(path, sizeof path, "%s/%s", folder, art->name) >= (int)sizeof path) {
        fprintf(stderr, "%s: error: the path is too long\n", folder);
        return false;
    }
    const cairo_status_t status = write_sheet(art, path);
    if (status != CAIRO_STATUS_SUCCESS) {
        fprintf(stderr, "%s: error: %s\n", path,
                status == CAIRO_STATUS_WRITE_ERROR ? strerror(errno)
                                                   : cairo_status_to_string(status));
        return false;
    }
    puts(path);
    return true;
}

static bool make_sheets(const sheet *list, const char *folder)
{
    while (list->name && make_sheet(list, folder)) {
        list++;
    }
    return !list->name;
}

int main(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '-') {
        fputs("usage: notefall-art FOLDER     (it must hold skins/NAME for each skin)\n", stderr);
        return 2;
    }
    const char *folder = argv[1];
    const bool made = make_sheets(note_sheets, folder) && make_sheets(contrast_sheets, folder) &&
                      make_sheets(dancer_sheets, folder) && make_sheets(icon_sheets, folder);
    return made ? 0 : 1;
}
