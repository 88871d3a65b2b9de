// A car crosses the bay towards a setting sun, with the city on the far shore.
#include "cover.h"
#include "scenery.h"

#define HORIZON 610
#define SUN_X 600
#define HOT_PINK 0xFF2E97
#define ICE 0x30D8FF

// A place on the causeway, in metres: to the right of its middle, above it, and ahead.
static point project(double right, double up, double ahead)
{
    return (point){SUN_X + 900 * (right - 0.6) / ahead, HORIZON + 900 * (2.1 - up) / ahead};
}

static rgb sky(point at)
{
    static const uint32_t stops[] = {0x0C0628, 0x1C0A48, 0x421070, 0x701484, 0xA81C84, 0xE03478};
    const double height = at.y / HORIZON - 0.24 * (1 - bell(at.x - SUN_X, 800));
    const double cloud = smooth(0.52, 0.7, clouds(at.x / 520, at.y / 48 + at.x / 700));
    return ramp(stops, COUNT(stops), height + 0.15 * cloud);
}

static rgb sun(point at)
{
    static const uint32_t stops[] = {0xFFC858, 0xFF9838, 0xFF7040, 0xFF5850};
    return times(ramp(stops, COUNT(stops), (at.y - 200) / 400), 1.1);
}

static void draw_sun(picture *p)
{
    glow(p, (point){SUN_X, 450}, 800, lamp(0xFF3070, 0.3));
    cairo_save(p->cr);
    cairo_rectangle(p->cr, 0, 0, SCENE_WIDTH, 390);
    for (int band = 0; band < 8; band++) {
        cairo_rectangle(p->cr, 0, 394 + 30 * band, SCENE_WIDTH, 25 - 2 * band);
    }
    cairo_clip(p->cr);
    trace_oval(p->cr, SUN_X, 440, 250, 250);
    paint(p, (brush){.shader = sun});
    cairo_restore(p->cr);
}

static void draw_windows(picture *p, int tower, double width, double height, double power)
{
    for (int floor = 1; floor * 9 < height - 10; floor++) {
        for (int column = 0; column * 7 + 10 < width; column++) {
            if (chance(tower * 99 + floor, column) < 0.75 * pow(chance(tower, floor), 2)) {
                cairo_rectangle(p->cr, 4 + 7 * column, -9 * floor, 4.5, 3.5);
            }
        }
    }
    static const uint32_t lights[] = {ICE, 0xFFC890, 0xFF70C0};
    paint(p, (brush){.color = lamp(lights[tower % COUNT(lights)], power)});
}

// `row` is 0 at the back.
static void draw_tower(picture *p, int tower, int row)
{
    static const uint32_t walls[] = {0x48187C, 0x280E58, 0x120834};
    const double x = between(980, 1920, tower, 1);
    const double width = between(30, 68, tower, 2);
    const double height =
        (40 + (430 - 105 * row) * bell(x - 1480, 340)) * between(0.4, 1, tower, 3);
    const double slope = tower % 4 == 0 ? width * 0.5 : 0;
    enter(p, (point){x, HORIZON}, 1, 0);
    trace(p->cr, "M0 0");
    cairo_line_to(p->cr, 0, -height);
    cairo_line_to(p->cr, width, -height - slope);
    cairo_line_to(p->cr, width, 0);
    if (tower % 4 == 1) {
        cairo_rectangle(p->cr, width / 4, -height - 16, width / 2, 17);
        cairo_rectangle(p->cr, width / 2 - 1, -height - 58, 2, 43);
    }
    paint(p, (brush){.color = lamp(0x901C88, 1 - 0.35 * row),
                     .far_color = hex(walls[row]),
                     .to = {0, -200 + 60 * row},
                     .rim = lamp(HOT_PINK, 0.4),
                     .light = {-5, 0}});
    draw_windows(p, tower, width, height, 0.45 + 0.45 * row);
    if (tower % 4 == 1) {
        glow(p, (point){width / 2, -height - 58}, 12, lamp(0xFF3040, 8));
    } else if (tower % 4 == 0 && row > 0) {
        trace_segment(p->cr, (point){0, -height}, (point){width, -height - slope});
        cairo_line_to(p->cr, width, -height * 0.3);
        paint_line(p, 2.2, (brush){.color = lamp(tower % 8 ? ICE : HOT_PINK, 3.5)});
    }
    leave(p);
}

static rgb asphalt(point at)
{
    const double depth = at.y - HORIZON + 8;
    const double across = (at.x - SUN_X) / depth;
    const double wet = 0.5 + 0.8 * smooth(0.2, 0.85, clouds(across * 9, 500 / depth));
    const rgb sheen = mix(hex(0xFF8850), hex(0xE02080), smooth(0, 220, depth));
    return plus(hex(0x120828),
                times(sheen, wet * bell(at.x - SUN_X, 190 + depth * 0.4) * 45 / (depth + 45)));
}

// A band along the road, which is flat or upright.
static void trace_strip(cairo_t *cr, point a, point b, double near, double far)
{
    const point corners[] = {project(a.x, a.y, near), project(a.x, a.y, far),
                             project(b.x, b.y, far), project(b.x, b.y, near)};
    cairo_new_sub_path(cr);
    for (int i = 0; i < COUNT(corners); i++) {
        cairo_line_to(cr, corners[i].x, corners[i].y);
    }
}

static void draw_road(picture *p)
{
    trace_strip(p->cr, (point){-4.4, 0}, (point){4.4, 0}, 2, 900);
    paint(p, (brush){.shader = asphalt});
    for (int dash = 0; dash < 40; dash++) {
        trace_strip(p->cr, (point){-1.5, 0}, (point){-1.4, 0}, 3.4 + 3 * dash, 4.8 + 3 * dash);
        trace_strip(p->cr, (point){2.1, 0}, (point){2.2, 0}, 3.4 + 3 * dash, 4.8 + 3 * dash);
    }
    paint(p, (brush){.color = lamp(0xFFB0D8, 0.8)});
    for (int side = -1; side <= 1; side += 2) {
        const double edge = 4.4 * side;
        trace_strip(p->cr, (point){edge - 0.5 * side, 0}, (point){edge, 0}, 2, 200);
        paint(p, (brush){.color = lamp(0x2080FF, 0.13), .blur = 20, .mottle = 0.4, .adds = true});
        trace_strip(p->cr, (point){edge, 0}, (point){edge, 0.16}, 2, 900);
        for (int post = 0; post < 70; post++) {
            trace_strip(p->cr, (point){edge, 0.16}, (point){edge, 0.6}, 2.5 + post, 2.6 + post);
        }
        paint(p, (brush){.color = hex(0x0C0620), .rim = lamp(ICE, 0.15), .light = {-3, -3}});
        trace_strip(p->cr, (point){edge, 0.57}, (point){edge, 0.62}, 2, 900);
        paint(p, (brush){.color = lamp(ICE, 3.2)});
    }
}

static void draw_street_lamps(picture *p)
{
    for (int i = 9; i >= 0; i--) {
        for (int side = -1; side <= 1; side += 2) {
            const double ahead = 8 + 4.5 * i + i * i;
            enter(p, project(4.5 * side, 0, ahead), 9 / ahead, 0);
            cairo_scale(p->cr, -side, 1);
            trace(p->cr, "M0 0 L0 -560 Q0 -630 70 -640 L150 -650");
            paint_line(p, 11, (brush){.color = hex(0x160830)});
            trace(p->cr, "M8 -110 L8 -558 Q8 -622 72 -631 L150 -641");
            paint_line(p, 5, (brush){.color = lamp(HOT_PINK, 4)});
            glow(p, (point){120, -636}, 170, lamp(HOT_PINK, 0.7));
            leave(p);
        }
    }
}

// Seen from behind, with the origin on the road.
static void draw_car(picture *p)
{
    enter(p, project(0.5, 0, 6.4), 1.02, 0);
    trace_oval(p->cr, 0, 8, 200, 30);
    paint(p, (brush){.color = hex(0x05020E), .blur = 9});
    trace(p->cr, "M-138 10 L-40 10 L-60 190 L-200 190 Z M138 10 L40 10 L60 190 L200 190 Z");
    paint(
        p,
        (brush){
            .color = lamp(0xFF1830, 0.4), .to = {0, 190}, .blur = 12, .mottle = 0.5, .adds = true});
    trace_box(p->cr, -154, -56, 56, 62, 10);
    trace_box(p->cr, 98, -56, 56, 62, 10);
    paint(p, (brush){.color = hex(0x06030E)});
    trace(p->cr, "M-150 -20 L-160 -60 Q-160 -100 -122 -108 L-86 -156 Q0 -168 86 -156 L122 -108 "
                 "Q160 -100 160 -60 L150 -20 Q0 -10 -150 -20 Z");
    trace_box(p->cr, -150, -128, 28, 14, 6);
    trace_box(p->cr, 122, -128, 28, 14, 6);
    paint(p, (brush){.color = hex(0x342070),
                     .far_color = hex(0x0A0620),
                     .from = {0, -130},
                     .to = {0, -30},
                     .rim = lamp(0xFF80A0, 1.3),
                     .light = {0, -7}});
    trace(p->cr, "M-102 -114 L-78 -149 Q0 -157 78 -149 L102 -114 Z");
    paint(p, (brush){.color = hex(0xFF7870),
                     .far_color = hex(0x401058),
                     .from = {0, -175},
                     .to = {0, -115}});
    trace(p->cr, "M-84 -141 L84 -141 M-91 -131 L91 -131 M-98 -121 L98 -121 M-96 -112 L-96 -100 M96 "
                 "-112 L96 -100");
    paint_line(p, 4.5, (brush){.color = hex(0x100828)});
    trace_box(p->cr, -146, -114, 292, 9, 4);
    trace_box(p->cr, -146, -90, 292, 32, 7);
    paint(p, (brush){.color = hex(0x080418), .rim = lamp(ICE, 0.7), .light = {0, -3}});
    trace(p->cr, "M-136 -80 L136 -80 M-136 -69 L-66 -69 M66 -69 L136 -69");
    paint_line(p, 6, (brush){.color = lamp(0xFF1828, 7)});
    trace_box(p->cr, -26, -54, 52, 16, 3);
    paint(p, (brush){.color = hex(0x7060A8)});
    for (int pipe = 0; pipe < 4; pipe++) {
        trace_oval(p->cr, (pipe % 2 ? 1 : -1) * (pipe < 2 ? 66 : 86), -28, 6, 5);
    }
    paint_line(p, 2.5, (brush){.color = lamp(ICE, 2)});
    leave(p);
}

static void trace_frond(cairo_t *cr, double angle, double length)
{
    enum { LEAVES = 22 };
    point at = {0, 0};
    for (int i = 0; i < LEAVES; i++) {
        const double along = (double)i / LEAVES;
        const double heading = atan2(sin(angle) + 1.5 * along * along, cos(angle));
        const point next = polar(at, length / LEAVES, heading);
        for (int side = -1; side <= 1; side += 2) {
            const double reach = length * 0.17 * sin(0.35 + 2.6 * along);
            const point tip = polar(at, reach, heading + 0.75 * side);
            trace_segment(cr, at, (point){tip.x, tip.y + reach * 0.45});
        }
        trace_segment(cr, at, next);
        at = next;
    }
}

static void draw_palm(picture *p, point crown, double size)
{
    const brush dark = {.color = hex(0x0A0420), .rim = lamp(HOT_PINK, 0.05), .light = {-3, 0}};
    enter(p, crown, size, 0);
    trace(p->cr, "M-8 0 Q90 400 70 1100 L108 1100 Q118 400 8 0 Z");
    paint(p, dark);
    for (int frond = 0; frond < 9; frond++) {
        trace_frond(p->cr, (150 + 30 * frond) * DEGREE, between(190, 260, frond, (int)crown.x));
    }
    paint_line(p, 4.5, dark);
    leave(p);
}

static void draw(picture *p)
{
    paint_all(p, (brush){.shader = sky});
    draw_stars(p, 600, 420);
    draw_sun(p);
    trace_ridge(p->cr, HORIZON + 6, 105, 170, 2);
    paint(p, (brush){.color = hex(0x38106C),
                     .far_color = hex(0xA82080),
                     .from = {0, 520},
                     .to = {0, 640},
                     .rim = lamp(0xFF7080, 0.5),
                     .light = {0, -4}});
    for (int tower = 0; tower < 96; tower++) {
        draw_tower(p, tower, tower / 32);
    }
    draw_water(p, HORIZON, hex(0x0C0830), 0.9);
    draw_road(p);
    draw_street_lamps(p);
    draw_car(p);
    draw_palm(p, (point){1830, 300}, 0.85);
    apply_lens(p, 0.17);
}

const cover neon_causeway = {"neon-causeway", draw, 1, {180, 130, 840}};
