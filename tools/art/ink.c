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

// The shade is all that a copy of the part no longer covers, once moved towards the light.
void end_part(cairo_t *cr, cairo_path_t *part, color shade, double depth)
{
    double x = 0.6;
    double y = -0.8;
    cairo_device_to_user_distance(cr, &x, &y);
    cairo_translate(cr, depth * x / hypot(x, y), depth * y / hypot(x, y));
    cairo_append_path(cr, part);
    cairo_rectangle(cr, -500, -500, 1000, 1000);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    fill(cr, shade);
    end_layer(cr);
    cairo_path_destroy(part);
}

void plain_part(cairo_t *cr, color paint, color shade, double depth)
{
    end_part(cr, begin_part(cr, paint), shade, depth);
}

void inked_line(cairo_t *cr, double width, color paint)
{
    cairo_path_t *line = cairo_copy_path(cr);
    stroke(cr, width + 2 * OUTLINE, INK);
    cairo_append_path(cr, line);
    stroke(cr, width, paint);
    cairo_path_destroy(line);
}
