#include "pen.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

color grey(double level)
{
    return (color)lround(255 * level) * 0x01010100U | 0xFF;
}

color faded(color paint, double opacity)
{
    return (paint & ~0xFFU) | (color)lround((paint & 0xFF) * opacity);
}

// Cairo has only cubic curves. This one is the same as the quadratic.
static void quadratic_to(cairo_t *cr, double pull_x, double pull_y, double x, double y)
{
    double from_x;
    double from_y;
    cairo_get_current_point(cr, &from_x, &from_y);
    cairo_curve_to(cr, (from_x + 2 * pull_x) / 3, (from_y + 2 * pull_y) / 3, (x + 2 * pull_x) / 3,
                   (y + 2 * pull_y) / 3, x, y);
}

void trace(cairo_t *cr, const char *path)
{
    while (*path) {
        const char verb = *path++;
        double n[6];
        for (int i = 0; i < COUNT(n); i++) { // At the next verb, strtod reads nothing and stays.
            char *end;
            n[i] = strtod(path, &end);
            path = end;
        }
        switch (verb) {
        case 'M':
            cairo_move_to(cr, n[0], n[1]);
            break;
        case 'L':
            cairo_line_to(cr, n[0], n[1]);
            break;
        case 'Q':
            quadratic_to(cr, n[0], n[1], n[2], n[3]);
            break;
        case 'C':
            cairo_curve_to(cr, n[0], n[1], n[2], n[3], n[4], n[5]);
            break;
        case 'Z':
            cairo_close_path(cr);
            break;
        default:
            assert(verb == ' ');
        }
    }
}

void trace_oval(cairo_t *cr, double x, double y, double x_radius, double y_radius)
{
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_scale(cr, x_radius, y_radius);
    cairo_new_sub_path(cr);
    cairo_arc(cr, 0, 0, 1, 0, TURN);
    cairo_close_path(cr);
    cairo_restore(cr);
}

void trace_box(cairo_t *cr, double x, double y, double width, double height, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, x + width - radius, y + height - radius, radius, 0, TURN / 4);
    cairo_arc(cr, x + radius, y + height - radius, radius, TURN / 4, TURN / 2);
    cairo_arc(cr, x + radius, y + radius, radius, TURN / 2, TURN * 3 / 4);
    cairo_arc(cr, x + width - radius, y + radius, radius, TURN * 3 / 4, TURN);
    cairo_close_path(cr);
}

static void set_color(cairo_t *cr, color paint)
{
    cairo_set_source_rgba(cr, (paint >> 24) / 255.0, (paint >> 16 & 0xFF) / 255.0,
                          (paint >> 8 & 0xFF) / 255.0, (paint & 0xFF) / 255.0);
}

void fill(cairo_t *cr, color paint)
{
    set_color(cr, paint);
    cairo_fill(cr);
}

void stroke(cairo_t *cr, double width, color paint)
{
    set_color(cr, paint);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

void fill_expanded(cairo_t *cr, double radius, color paint)
{
    set_color(cr, paint);
    cairo_fill_preserve(cr);
    stroke(cr, 2 * radius, paint);
}

void begin_layer(cairo_t *cr)
{
    cairo_push_group(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
}

void clip_to_layer(cairo_t *cr)
{
    cairo_set_operator(cr, CAIRO_OPERATOR_ATOP);
}

void end_layer(cairo_t *cr)
{
    cairo_pop_group_to_source(cr);
    cairo_paint(cr);
}

void enter_joint(cairo_t *cr, double x, double y, double degrees)
{
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_rotate(cr, degrees * DEGREE);
}
