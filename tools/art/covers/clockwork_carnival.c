// A seaside fair at night, whose big wheel is a clock.
#include "cover.h"
#include "scenery.h"

#define GROUND 900
#define BULB 0xFFC060

static const point hub = {600, 470};

static rgb sky(point at)
{
    static const uint32_t stops[] = {0x14061C, 0x2C0A2C, 0x480C2C, 0x70142C, 0xB03428, 0xF08038};
    const double cloud = smooth(0.42, 0.7, clouds(at.x / 340 + 7, at.y / 130));
    return ramp(stops, COUNT(stops),
                at.y / 1000 + 0.13 * cloud - 0.14 * (1 - bell(at.x - 900, 800)));
}

// Turned metal, which shines along one diameter.
static rgb brass(point at)
{
    const double sheen = pow(cos(atan2(at.y, at.x) + 0.9), 6);
    return mix(hex(0x5C2C12), hex(0xFFB040),
               0.06 + 0.8 * sheen * (0.7 + 0.3 * noise(hypot(at.x, at.y) / 2, 1)));
}

static brush polished(void)
{
    return (brush){.shader = brass, .rim = lamp(0xFFD080, 0.9), .light = {2, -3}};
}

// All teeth are the same size, so that gears mesh.
static void trace_gear(cairo_t *cr, double radius, int spokes)
{
    static const double profile[][2] = {{0, -8}, {0.16, 8}, {0.42, 8}, {0.58, -8}};
    const int teeth = (int)(radius / 5.5);
    cairo_new_sub_path(cr);
    for (int i = 0; i < 4 * teeth; i++) {
        const int tooth = i / 4;
        const point at = polar((point){0}, radius + profile[i % 4][1],
                               (tooth + profile[i % 4][0]) * TURN / teeth);
        cairo_line_to(cr, at.x, at.y);
    }
    for (int i = 0; i < spokes; i++) {
        const double from = i * TURN / spokes;
        const double to = from + TURN / spokes;
        cairo_new_sub_path(cr);
        cairo_arc_negative(cr, 0, 0, radius * 0.85 - 10, to - 0.1, from + 0.1);
        cairo_arc(cr, 0, 0, radius * 0.28, from + 0.25, to - 0.25);
    }
}

static void draw_gear(picture *p, point at, double radius, double size, brush with)
{
    enter(p, at, size, 0);
    cairo_save(p->cr);
    cairo_rotate(p->cr, at.x);
    trace_gear(p->cr, radius, radius > 100 ? 6 : 5);
    cairo_restore(p->cr);
    paint(p, with);
    trace_oval(p->cr, 0, 0, radius * 0.12, radius * 0.12);
    paint(p, with);
    leave(p);
}

static void draw_bulb(picture *p, point at, double size)
{
    glow(p, at, 34 * size, lamp(0xFF8030, 0.5));
    trace_oval(p->cr, at.x, at.y, 3.6 * size, 3.6 * size);
    paint(p, (brush){.color = lamp(BULB, 5)});
}

static void draw_firework(picture *p, point centre, double radius, uint32_t tint)
{
    glow(p, centre, radius * 2, lamp(tint, 0.16));
    for (int spark = 0; spark < 90; spark++) {
        const double reach = radius * sqrt(between(0.1, 1, spark, (int)radius));
        point at = centre;
        for (int step = 4; step <= 10; step++) {
            at = polar(centre, reach * step / 10, spark * 2.39996);
            at.y += radius * 0.0018 * step * step;
            cairo_line_to(p->cr, at.x, at.y);
        }
        paint_line(p, 1.6,
                   (brush){.far_color = lamp(tint, 1.5), .from = centre, .to = at, .adds = true});
        glow(p, at, 7, lamp(tint, 7));
    }
}

static void draw_coaster(picture *p)
{
    const brush haze = {
        .color = hex(0x581428), .far_color = hex(0xB03C2C), .from = {0, 600}, .to = {0, 980}};
    point last = {0};
    for (int x = 0; x <= SCENE_WIDTH + 24; x += 24) {
        const point top = {x, 720 - 75 * sin(x / 105.0 + 3.6) - 45 * sin(x / 260.0 + 3)};
        trace_segment(p->cr, top, (point){x, GROUND});
        for (int brace = 0; x > 0 && brace < 8; brace++) {
            trace_segment(p->cr, (point){last.x, last.y + 36 * brace},
                          (point){x, top.y + 36 * brace});
        }
        paint_line(p, 2.5, haze);
        glow(p, top, 9, lamp(BULB, 5));
        last = top;
    }
}

static void draw_gondola(picture *p, point pivot, int number)
{
    enter(p, pivot, 1, 0);
    glow(p, (point){0, 36}, 90, lamp(0xFF8030, 0.5));
    cairo_rectangle(p->cr, -21, 22, 42, 24);
    paint(p, (brush){.color = lamp(BULB, 1.7)});
    trace(p->cr, "M0 0 L0 46 M-22 22 L-22 46 M22 22 L22 46");
    paint_line(p, 3.5, (brush){.color = hex(0x401410)});
    trace(p->cr, "M-31 26 Q-12 18 0 4 Q12 18 31 26 Z M-27 43 L27 43 Q26 68 0 68 Q-26 68 -27 43 Z");
    paint(p, (brush){.color = hex(number % 2 ? 0xC02030 : 0x147078),
                     .far_color = hex(0x280C18),
                     .from = {-20, 10},
                     .to = {30, 90},
                     .rim = lamp(BULB, 0.8),
                     .light = {0, -3}});
    leave(p);
}

static rgb dial(point at)
{
    const double out = hypot(at.x, at.y) / 170;
    return times(mix(hex(0xFFE8B0), hex(0xF89038), out * out),
                 1.25 - 0.25 * clouds(at.x / 30, at.y / 30));
}

static void draw_clock(picture *p)
{
    const brush iron = {.color = hex(0x2C0E10)};
    trace_gear(p->cr, 194, 0);
    paint(p, polished());
    trace_oval(p->cr, 0, 0, 166, 166);
    paint(p, (brush){.shader = dial});
    draw_gear(p, (point){-24, 26}, 96, 0.55, (brush){.color = hex(0xD88838)});
    draw_gear(p, (point){42, -26}, 60, 0.55, (brush){.color = hex(0xD88838)});
    for (int minute = 0; minute < 60; minute++) {
        trace_segment(p->cr, polar((point){0}, 148, minute * TURN / 60),
                      polar((point){0}, 160, minute * TURN / 60));
    }
    trace_oval(p->cr, 0, 0, 166, 166);
    trace_oval(p->cr, 0, 0, 148, 148);
    trace_oval(p->cr, 0, 0, 96, 96);
    paint_line(p, 2.6, iron);
    for (int hour = 0; hour < 12; hour++) {
        enter(p, (point){0}, 1, 30 * hour);
        trace(p->cr, hour % 3 ? "M0 -140 L5 -126 L0 -106 L-5 -126 Z"
                              : "M0 -144 L11 -126 L0 -100 L-11 -126 Z");
        leave(p);
    }
    paint(p, iron);
    for (int hand = 0; hand < 2; hand++) {
        enter(p, (point){0}, hand ? 1 : 0.74, hand ? 52 : -56);
        trace(p->cr, "M-8 34 L-4 -78 C-26 -92 -6 -108 0 -150 C6 -108 26 -92 4 -78 L8 34 Z");
        paint(p, iron);
        leave(p);
    }
    trace_oval(p->cr, 0, 0, 14, 14);
    paint(p, polished());
}

static void draw_wheel(picture *p)
{
    enum { CARS = 16, RADIUS = 350 };
    const point centre = {0};
    enter(p, hub, 1, 0);
    glow(p, centre, 760, lamp(0xFF6028, 0.2));
    trace(p->cr, "M-14 0 L-230 460 L-190 460 L0 50 L190 460 L230 460 L14 0 Z");
    paint(p, (brush){.color = hex(0x300E14), .rim = lamp(BULB, 0.3), .light = {4, -3}});
    for (int i = 0; i < CARS; i++) {
        const double angle = (i + 0.5) * TURN / CARS;
        trace_segment(p->cr, centre, polar(centre, RADIUS, angle));
        trace_segment(p->cr, polar(centre, 215, angle + TURN / CARS), polar(centre, 315, angle));
        trace_segment(p->cr, polar(centre, 215, angle - TURN / CARS), polar(centre, 315, angle));
    }
    trace_oval(p->cr, 0, 0, 312, 312);
    paint_line(p, 4.5, polished());
    trace_gear(p->cr, RADIUS, 0);
    cairo_new_sub_path(p->cr);
    cairo_arc_negative(p->cr, 0, 0, RADIUS - 26, TURN, 0);
    paint(p, polished());
    for (int i = 0; i < CARS * 4; i++) {
        const int spoke = i / 4;
        draw_bulb(p, polar(centre, RADIUS - 17, i * TURN / CARS / 4), 1);
        draw_bulb(p, polar(centre, 222 + 26 * (i % 4), (spoke + 0.5) * TURN / CARS), 0.7);
    }
    draw_clock(p);
    for (int i = 0; i < CARS; i++) {
        draw_gondola(p, polar(centre, RADIUS + 4, (i + 0.5) * TURN / CARS), i);
    }
    leave(p);
}

// One stripe of a tent, from angle `a` to `b` round its pole, where 0 faces the viewer.
static void draw_stripe(picture *p, double a, double b, rgb cloth)
{
    const point left = {300 * sin(a), -150 + 16 * cos(a)};
    const point right = {300 * sin(b), -150 + 16 * cos(b)};
    const double lit = 0.2 + 0.8 * bell(a + 0.5, 0.9);
    cloth = (rgb){cloth.r * lit, cloth.g * pow(lit, 1.4), cloth.b * pow(lit, 1.4)};
    cairo_rectangle(p->cr, left.x * 0.93, -150, (right.x - left.x) * 0.93 + 1, 150);
    paint(p, (brush){.color = times(cloth, 0.8),
                     .far_color = mix(cloth, hex(0x300810), 0.93),
                     .to = {0, -160}});
    cairo_move_to(p->cr, 0, -390);
    cairo_curve_to(p->cr, left.x * 0.2, -290, left.x * 0.55, -210, left.x, left.y);
    cairo_curve_to(p->cr, left.x, left.y + 36, right.x, right.y + 36, right.x + 1, right.y);
    cairo_curve_to(p->cr, right.x * 0.55 + 1, -210, right.x * 0.2 + 1, -290, 0, -390);
    paint(p, (brush){.color = cloth,
                     .far_color = mix(cloth, hex(0x500C20), 0.88),
                     .from = {0, -130},
                     .to = {0, -370},
                     .mottle = 0.12});
}

static void draw_tent(picture *p, point foot, double size, uint32_t dye)
{
    enum { STRIPES = 15 };
    const double step = TURN / 2 / STRIPES;
    enter(p, foot, size, 0);
    trace(p->cr, "M-2 -380 L-2 -460 C30 -470 40 -440 84 -448 C50 -420 30 -436 2 -424 L2 -380 Z");
    paint(p, (brush){.color = hex(0xE89830)});
    for (int i = 0; i < STRIPES; i++) {
        const double angle = i * step - TURN / 4;
        draw_stripe(p, angle, angle + step, hex(i % 2 ? 0xFFC888 : dye));
    }
    trace(p->cr, "M-70 0 Q-20 -50 0 -112 Q20 -50 70 0 Z");
    paint(p, (brush){.color = lamp(BULB, 2.6), .far_color = hex(0xF06820), .to = {0, -120}});
    glow(p, (point){0, -20}, 240, lamp(0xFF8030, 0.6));
    for (int i = 0; i <= 2 * STRIPES; i++) {
        const double angle = i * step / 2 - TURN / 4;
        draw_bulb(p, (point){300 * sin(angle), -152 + 16 * cos(angle)}, 0.85);
    }
    leave(p);
}

static void draw_visitor(picture *p, int seed, point foot, double size)
{
    static const char *const figures[] = {
        "M-9 0 L-4 -20 L-9 -16 L-7 -42 Q0 -49 7 -42 L9 -24 L5 -22 L10 0 L6 0 L0 -17 L-5 0 Z "
        "M-9 -54 L-4 -56 L-5 -66 L5 -66 L4 -56 L9 -54 Z",
        "M-14 0 Q-12 -22 -3 -31 L-6 -43 Q0 -48 6 -43 L3 -31 Q12 -22 14 0 Z M-12 -53 Q0 -63 12 -55 "
        "Z",
        "M-7 0 L-4 -20 L-7 -42 Q0 -48 5 -44 L15 -58 L17 -56 L6 -36 L5 -20 L8 0 L4 0 L0 -16 L-3 0 "
        "Z"};
    const int kind = seed % COUNT(figures);
    const brush dark = {.color = hex(0x180610), .rim = lamp(0xFF8030, 0.2), .light = {1, -2}};
    enter(p, foot, kind == 2 ? size * 0.65 : size, 0);
    if (kind == 2) { // A child, with a balloon.
        trace(p->cr, "M16 -57 Q14 -80 22 -104");
        paint_line(p, 1, dark);
        trace_oval(p->cr, 23, -117, 12, 14);
        paint(p, (brush){.color = hex(seed % 2 ? 0xC01828 : 0x107880),
                         .rim = lamp(BULB, 0.8),
                         .light = {-3, -3}});
    }
    trace(p->cr, figures[kind]);
    paint(p, dark);
    trace_oval(p->cr, 0, -51, 5, 6);
    paint(p, dark);
    leave(p);
}

// The fair is on a pier.
static void draw_pier(picture *p)
{
    cairo_rectangle(p->cr, 0, GROUND - 8, SCENE_WIDTH, 24);
    for (int x = 20; x < SCENE_WIDTH; x += 64) {
        cairo_rectangle(p->cr, x, GROUND, 9, 44);
    }
    paint(p, (brush){.color = hex(0x1C0810), .rim = lamp(0xFF8030, 0.35), .light = {0, -4}});
    for (int i = 0; i < 42; i++) {
        const point foot = {46 * i + between(0, 60, i, 21), GROUND - 6};
        draw_visitor(p, i, foot, between(0.75, 1, i, 22));
    }
    for (int x = 24; x < SCENE_WIDTH; x += 64) {
        draw_bulb(p, (point){x, GROUND + 7}, 0.7);
    }
}

static void draw_bunting(picture *p, point from, point to, double sag)
{
    enum { STEPS = 24 };
    static const uint32_t dyes[] = {0xB01C2C, 0xD89040, 0x146870};
    point last = from;
    for (int i = 1; i <= STEPS; i++) {
        const double t = (double)i / STEPS;
        const point at = {from.x + (to.x - from.x) * t,
                          from.y + (to.y - from.y) * t + 4 * sag * t * (1 - t)};
        trace_segment(p->cr, last, at);
        paint_line(p, 2.5, (brush){.color = hex(0x180610)});
        if (i % 2) {
            trace_segment(p->cr, last, at);
            cairo_line_to(p->cr, (last.x + at.x) / 2 + 6, at.y + 54);
            paint(p, (brush){.color = hex(dyes[i % 3]),
                             .far_color = lamp(dyes[i % 3], 0.3),
                             .from = at,
                             .to = {at.x, at.y + 60}});
        } else {
            draw_bulb(p, (point){(last.x + at.x) / 2, (last.y + at.y) / 2 + 8}, 1.7);
        }
        last = at;
    }
}

static void draw(picture *p)
{
    const brush distant = {.color = hex(0x300A24),
                           .transparency = 0.5,
                           .blur = 1,
                           .rim = lamp(0xFF6030, 0.22),
                           .light = {-3, 5}};
    const brush close = {
        .color = hex(0x1C080C), .blur = 2, .rim = lamp(0xFF9038, 0.5), .light = {0, -12}};
    paint_all(p, (brush){.shader = sky});
    draw_stars(p, 260, 420);
    draw_gear(p, (point){1760, 520}, 170, 1.7, distant);
    draw_gear(p, (point){1332, 590}, 84, 1.7, distant);
    draw_gear(p, (point){40, 330}, 130, 1.7, distant);
    draw_firework(p, (point){1220, 330}, 165, 0xFFB050);
    draw_firework(p, (point){1700, 330}, 115, 0x50E8D8);
    draw_firework(p, (point){1050, 520}, 64, 0xFF6080);
    draw_coaster(p);
    draw_gear(p, (point){196, 712}, 118, 1, polished());
    draw_gear(p, (point){968, 716}, 90, 1, polished());
    draw_wheel(p);
    draw_tent(p, (point){1120, GROUND}, 0.5, 0x188088);
    draw_tent(p, (point){1860, GROUND}, 0.62, 0x188088);
    draw_tent(p, (point){1480, GROUND}, 1.05, 0xE02030);
    draw_tent(p, (point){70, GROUND}, 0.48, 0xE02030);
    draw_water(p, GROUND + 8, hex(0x140610), 1.4);
    draw_pier(p);
    draw_bunting(p, (point){820, -30}, (point){1960, 70}, 95);
    draw_gear(p, (point){60, 1130}, 90, 2.3, close);
    draw_gear(p, (point){1850, 1150}, 100, 2.3, close);
    apply_lens(p, 0.14);
}

const cover clockwork_carnival = {"clockwork-carnival", draw, 1, {170, 60, 860}};
