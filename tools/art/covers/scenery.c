#include "scenery.h"

void enter(picture *p, point at, double size, double degrees)
{
    enter_joint(p->cr, at.x, at.y, degrees);
    cairo_scale(p->cr, size, size);
}

void leave(picture *p)
{
    cairo_restore(p->cr);
}

void trace_segment(cairo_t *cr, point from, point to)
{
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
}

point polar(point centre, double radius, double angle)
{
    return (point){centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
}

void trace_ridge(cairo_t *cr, double base, double height, double spacing, int seed)
{
    cairo_move_to(cr, 0, SCENE_HEIGHT);
    for (int x = 0; x <= SCENE_WIDTH; x += 3) {
        const double rise =
            clouds(x / spacing, 7.0 * seed) + 0.04 * (clouds(8 * x / spacing, seed) - 0.5);
        cairo_line_to(cr, x, base - 1.6 * height * rise * rise);
    }
    cairo_line_to(cr, SCENE_WIDTH, SCENE_HEIGHT);
    cairo_close_path(cr);
}

void trace_pine(cairo_t *cr, point foot, double height, int seed)
{
    enum { TIERS = 7 };
    for (int tier = 1; tier <= TIERS; tier++) {
        const double y = foot.y - height * (1 - (double)tier / TIERS);
        const double reach = height * (0.02 + 0.03 * tier);
        cairo_move_to(cr, foot.x, y - height * (tier == 1 ? 0.17 : 0.28));
        cairo_line_to(cr, foot.x + reach * between(0.8, 1.2, seed, tier), y);
        cairo_line_to(cr, foot.x, y - height * 0.02);
        cairo_line_to(cr, foot.x - reach * between(0.8, 1.2, seed, -tier), y);
        cairo_close_path(cr);
    }
}

void draw_stars(picture *p, int count, double lowest)
{
    for (int i = 0; i < count; i++) {
        const point at = {between(0, SCENE_WIDTH, i, 901), between(0, lowest, i, 902)};
        const double size = pow(chance(i, 903), 5);
        glow(p, at, 2.5 + 3 * size, lamp(0xD8E0FF, (0.5 + 3 * size) * (1 - at.y / lowest)));
    }
}

static rgb reflection(const picture *p, point at, double horizon, double choppiness)
{
    enum { TAPS = 6 };
    const double depth = at.y - horizon;
    const double distance = 9000 / (depth + 45);
    const double across = (at.x - SCENE_WIDTH / 2.0) / (depth + 110);
    const double swell = clouds(across * 1.6, distance * 0.55) - 0.5;
    const double ripple = noise(across * 5, distance * 1.9) - 0.5;
    const double sway = choppiness * (6 + depth * 0.3);
    rgb sum = {0};
    for (int i = 0; i < TAPS; i++) {
        const double y = horizon - depth + sway * (2.2 * swell + 0.5 * ripple + 0.4 * i / TAPS);
        sum = plus(sum, sample(p, at.x + sway * 0.5 * ripple, fmin(y, horizon - 2)));
    }
    return times(sum, (1 + 0.7 * swell) / TAPS);
}

void draw_water(picture *p, double horizon, rgb deep, double choppiness)
{
    for (int y = (int)horizon; y < p->height; y++) {
        const double gloss = 0.72 - 0.5 * (y - horizon) / (p->height - horizon);
        for (int x = 0; x < p->width; x++) {
            *pixel(p, x, y) = mix(deep, reflection(p, (point){x, y}, horizon, choppiness), gloss);
        }
    }
}

void apply_lens(picture *p, double bloom)
{
    const int count = p->width * p->height;
    picture spill = picture_make(p->width, p->height);
    for (int i = 0; i < count; i++) {
        const rgb c = p->pixels[i];
        spill.pixels[i] = times(c, smooth(0.4, 1.6, fmax(c.r, fmax(c.g, c.b))));
    }
    for (int radius = 3; radius < 100; radius *= 4) {
        picture_blur(&spill, radius);
        for (int i = 0; i < count; i++) {
            p->pixels[i] = plus(p->pixels[i], times(spill.pixels[i], bloom));
        }
    }
    picture_free(&spill);
    for (int y = 0; y < p->height; y++) {
        for (int x = 0; x < p->width; x++) {
            const double out = hypot((double)x / p->width - 0.5, (double)y / p->height - 0.5);
            *pixel(p, x, y) = times(*pixel(p, x, y), 1 - 0.5 * smooth(0.3, 0.8, out));
        }
    }
}
