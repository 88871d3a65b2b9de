#include "picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct box {
    int left, top, right, bottom; // The last two are outside it.
} box;

static rgb *black_pixels(int count)
{
    rgb *pixels = calloc((size_t)count, sizeof *pixels);
    if (!pixels) {
        fputs("notefall-art: error: out of memory\n", stderr);
        abort();
    }
    return pixels;
}

picture picture_make(int width, int height)
{
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
    cairo_t *cr = cairo_create(mask);
    cairo_surface_destroy(mask);
    cairo_scale(cr, (double)width / SCENE_WIDTH, (double)width / SCENE_WIDTH);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    return (picture){width, height, black_pixels(width * height), cr};
}

void picture_free(picture *p)
{
    cairo_destroy(p->cr);
    free(p->pixels);
}

rgb sample(const picture *p, double x, double y)
{
    const int left = (int)floor(x);
    const int top = (int)floor(y);
    return mix(mix(*pixel(p, left, top), *pixel(p, left + 1, top), x - left),
               mix(*pixel(p, left, top + 1), *pixel(p, left + 1, top + 1), x - left), y - top);
}

// A box blur that also swaps rows and columns, so that two of them blur both ways.
static void blur_and_transpose(const picture *from, picture *to, int radius)
{
    for (int y = 0; y < from->height; y++) {
        rgb sum = {0};
        for (int x = -radius; x <= radius; x++) {
            sum = plus(sum, *pixel(from, x, y));
        }
        for (int x = 0; x < from->width; x++) {
            *pixel(to, y, x) = times(sum, 1.0 / (2 * radius + 1));
            sum = plus(sum, *pixel(from, x + radius + 1, y));
            sum = plus(sum, times(*pixel(from, x - radius, y), -1));
        }
    }
}

void picture_blur(picture *p, int radius)
{
    picture turned = {p->height, p->width, black_pixels(p->width * p->height), NULL};
    for (int pass = 0; pass < 3; pass++) {
        blur_and_transpose(p, &turned, radius);
        blur_and_transpose(&turned, p, radius);
    }
    free(turned.pixels);
}

// The pixels that the path may touch, and `margin` more.
static box path_box(const picture *p, double margin)
{
    double left, top, right, bottom;
    cairo_save(p->cr);
    cairo_identity_matrix(p->cr);
    cairo_path_extents(p->cr, &left, &top, &right, &bottom);
    cairo_restore(p->cr);
    return (box){(int)fmax(0, left - margin - 2), (int)fmax(0, top - margin - 2),
                 (int)fmin(p->width, right + margin + 3),
                 (int)fmin(p->height, bottom + margin + 3)};
}

// Moves what cairo has drawn in `area` to a grey picture, and leaves its surface clear.
static picture take_mask(const picture *p, box area)
{
    cairo_surface_t *surface = cairo_get_target(p->cr);
    picture mask = {.width = area.right - area.left, .height = area.bottom - area.top};
    mask.pixels = black_pixels(mask.width * mask.height);
    cairo_surface_flush(surface);
    for (int y = 0; y < mask.height; y++) {
        const int start = (area.top + y) * cairo_image_surface_get_stride(surface) + area.left;
        unsigned char *row = cairo_image_surface_get_data(surface) + start;
        for (int x = 0; x < mask.width; x++) {
            pixel(&mask, x, y)->r = row[x] / 255.0;
        }
        memset(row, 0, (size_t)mask.width);
    }
    cairo_surface_mark_dirty(surface);
    return mask;
}

static rgb color_at(const brush *with, point at)
{
    const point run = {with->to.x - with->from.x, with->to.y - with->from.y};
    rgb result = with->shader ? with->shader(at) : with->color;
    if (run.x != 0 || run.y != 0) {
        const double along = (at.x - with->from.x) * run.x + (at.y - with->from.y) * run.y;
        result = mix(result, with->far_color, smooth(0, run.x * run.x + run.y * run.y, along));
    }
    if (with->mottle > 0) {
        result = times(result, 1 + 3 * with->mottle * (clouds(at.x / 70, at.y / 50) - 0.5));
    }
    return result;
}

// How much of the way towards the light is outside the shape.
static double rim_at(const picture *mask, int x, int y, point light)
{
    enum { STEPS = 8 };
    double open = 0;
    for (int i = 1; i <= STEPS; i++) {
        open += 1 - sample(mask, x + light.x * i / STEPS, y + light.y * i / STEPS).r;
    }
    return open * open / (STEPS * STEPS);
}

static point from_pixel(const picture *p, int x, int y)
{
    point at = {x + 0.5, y + 0.5};
    cairo_device_to_user(p->cr, &at.x, &at.y);
    return at;
}

static void paint_mask(picture *p, box area, const brush *with)
{
    if (area.right <= area.left || area.bottom <= area.top) {
        return;
    }
    picture mask = take_mask(p, area);
    if (with->blur) {
        picture_blur(&mask, with->blur);
    }
    for (int y = 0; y < mask.height; y++) {
        for (int x = 0; x < mask.width; x++) {
            const double cover = pixel(&mask, x, y)->r * (1 - with->transparency);
            if (cover < 1e-6) {
                continue;
            }
            rgb over = color_at(with, from_pixel(p, area.left + x, area.top + y));
            if (with->light.x != 0 || with->light.y != 0) {
                over = plus(over, times(with->rim, rim_at(&mask, x, y, with->light)));
            }
            rgb *under = pixel(p, area.left + x, area.top + y);
            *under = with->adds ? plus(*under, times(over, cover)) : mix(*under, over, cover);
        }
    }
    free(mask.pixels);
}

void paint(picture *p, brush with)
{
    const box area = path_box(p, 3 * with.blur);
    cairo_fill(p->cr);
    paint_mask(p, area, &with);
}

void paint_line(picture *p, double width, brush with)
{
    point reach = {width, width};
    cairo_user_to_device_distance(p->cr, &reach.x, &reach.y);
    const box area = path_box(p, 3 * with.blur + hypot(reach.x, reach.y));
    cairo_set_line_width(p->cr, width);
    cairo_stroke(p->cr);
    paint_mask(p, area, &with);
}

void paint_all(picture *p, brush with)
{
    cairo_rectangle(p->cr, 0, 0, SCENE_WIDTH, SCENE_HEIGHT);
    paint(p, with);
}

void glow(picture *p, point centre, double radius, rgb light)
{
    trace_oval(p->cr, centre.x, centre.y, radius, radius);
    const box area = path_box(p, 0);
    cairo_new_path(p->cr);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            const point at = from_pixel(p, x, y);
            const double left = 1 - clamp01(hypot(at.x - centre.x, at.y - centre.y) / radius);
            *pixel(p, x, y) = plus(*pixel(p, x, y), times(light, left * left * left * left));
        }
    }
}
