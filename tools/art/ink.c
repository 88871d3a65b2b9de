#include "ink.h"

#include <math.h>

cairo_path_t *begin_part(cairo_t *cr, color paint)
{
    cairo_path_t *part = cairo_copy_path(cr);
    fill_expanded(cr, OUTLINE, INK);
    begin_layer(cr);
    cairo_append_path(cr, part);
    fill(cr, paint);
    clip_to_layer(cr);
    return part;
}

// Fills all that a copy of the part no longer covers, once moved `depth` towards the light.
static void fill_crescent(cairo_t *cr, const cairo_path_t *part, double depth, color paint)
{
    double x = 0.85;
    double y = -0.5;
    cairo_device_to_user_distance(cr, &x, &y);
    cairo_save(cr);
    cairo_translate(cr, depth * x / hypot(x, y), depth * y / hypot(x, y));
    cairo_append_path(cr, part);
    cairo_rectangle(cr, -500, -500, 1000, 1000);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    fill(cr, paint);
    cairo_restore(cr);
}

void end_part(cairo_t *cr, cairo_path_t *part, double depth)
{
    fill_crescent(cr, part, 1.6 * depth, SHADE);
    fill_crescent(cr, part, fmin(depth / 3, 2.2), faded(PINK, 0.8));
    fill_crescent(cr, part, -depth, faded(CYAN, 0.2));
    fill_crescent(cr, part, -fmin(depth / 2, 3), CYAN);
    end_layer(cr);
    cairo_path_destroy(part);
}

void plain_part(cairo_t *cr, color paint, double depth)
{
    end_part(cr, begin_part(cr, paint), depth);
}

void neon_line(cairo_t *cr, double width, color paint)
{
    cairo_path_t *line = cairo_copy_path(cr);
    for (int halo = 4; halo > 0; halo--) {
        stroke(cr, width + 2.6 * halo, faded(paint, 0.09));
        cairo_append_path(cr, line);
    }
    stroke(cr, width, paint);
    cairo_path_destroy(line);
}

void inked_line(cairo_t *cr, double width, color paint)
{
    cairo_path_t *line = cairo_copy_path(cr);
    stroke(cr, width + 2 * OUTLINE, INK);
    cairo_append_path(cr, line);
    stroke(cr, width, paint);
    cairo_path_destroy(line);
}
