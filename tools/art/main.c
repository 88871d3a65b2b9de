// Draws every bundled picture. tools/make-art runs it.
#include "covers/cover.h"
#include "sheet.h"

#include <assert.h>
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

static cairo_surface_t *draw_sheet(const sheet *art)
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
    assert(cairo_status(cr) == CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    return image;
}

// Destroys `image`.
static bool save(cairo_surface_t *image, const char *folder, const char *name, const char *ending)
{
    char path[4096];
    const bool fits =
        snprintf(path, sizeof path, "%s/%s%s", folder, name, ending) < (int)sizeof path;
    const cairo_status_t status =
        fits ? cairo_surface_write_to_png(image, path) : CAIRO_STATUS_SUCCESS;
    if (!fits) {
        fprintf(stderr, "%s: error: the path is too long\n", folder);
    } else if (status != CAIRO_STATUS_SUCCESS) {
        fprintf(stderr, "%s: error: %s\n", path,
                status == CAIRO_STATUS_WRITE_ERROR ? strerror(errno)
                                                   : cairo_status_to_string(status));
    } else {
        puts(path);
    }
    cairo_surface_destroy(image);
    return fits && status == CAIRO_STATUS_SUCCESS;
}

static bool make_sheets(const sheet *list, const char *folder)
{
    while (list->name && save(draw_sheet(list), folder, list->name, "")) {
        list++;
    }
    return !list->name;
}

static bool make_cover(const char *song, const char *folder)
{
    static const cover *const covers[] = {&paper_lanterns, &neon_causeway,      &undertow,
                                          &pixel_rapids,   &clockwork_carnival, NULL};
    for (int i = 0; covers[i]; i++) {
        if (strcmp(covers[i]->song, song) == 0) {
            cairo_surface_t *scene = draw_scene(covers[i]);
            const bool saved = save(cut_jacket(covers[i], scene), folder, song, "-jacket.png");
            return save(scene, folder, song, ".png") && saved;
        }
    }
    fprintf(stderr, "%s: error: there is no cover for this song\n", song);
    return false;
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3 || argv[1][0] == '-') {
        fputs("usage: notefall-art FOLDER        the skins and the icon; it must hold each "
              "skins/NAME\n"
              "       notefall-art FOLDER SONG   that song's scene and jacket\n",
              stderr);
        return 2;
    }
    const char *folder = argv[1];
    if (argc == 3) {
        return make_cover(argv[2], folder) ? 0 : 1;
    }
    const bool made = make_sheets(note_sheets, folder) && make_sheets(contrast_sheets, folder) &&
                      make_sheets(dancer_sheets, folder) && make_sheets(icon_sheets, folder);
    return made ? 0 : 1;
}
