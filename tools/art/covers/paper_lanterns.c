// Sky lanterns rise from a mountain lake at dusk.
#include "cover.h"
#include "scenery.h"

#define HORIZON 730

static rgb sky(point at)
{
    static const uint32_t stops[] = {0x06122C, 0x0C2448, 0x1C406C, 0x506088, 0xD8907C, 0xFFC880};
    const double height = at.y / 690 - 0.2 * (1 - bell(at.x - 900, 800));
    const double cloud = clouds(at.x / 420 + 3, at.y / 70 + at.x / 900);
    const rgb lit = ramp(stops, COUNT(stops), height + 0.2);
    return mix(ramp(stops, COUNT(stops), height), lit, 0.7 * smooth(0.5, 0.72, cloud));
}

static void draw_mountains(picture *p)
{
    static const struct {
        double base, height, spacing;
        uint32_t peak, mist;
    } ranges[] = {{680, 330, 330, 0x2C406C, 0xA87C84},
                  {720, 270, 260, 0x1A2C54, 0x70607C},
                  {738, 140, 300, 0x101E40, 0x38406C}};
    for (int i = 0; i < COUNT(ranges); i++) {
        trace_ridge(p->cr, ranges[i].base, ranges[i].height, ranges[i].spacing, i + 4);
        paint(p, (brush){.color = hex(ranges[i].peak),
                         .far_color = hex(ranges[i].mist),
                         .from = {0, ranges[i].base - 0.7 * ranges[i].height},
                         .to = {0, ranges[i].base + 50},
                         .mottle = 0.12,
                         .rim = lamp(0xFF9C80, 0.12),
                         .light = {-5, -6}});
    }
}

static void draw_pagoda(picture *p)
{
    const brush timber = {.color = hex(0x161230), .rim = lamp(0xE08070, 0.25), .light = {-2, -3}};
    for (int floor = 0; floor < 5; floor++) {
        enter(p, (point){1530, 612 - 68.0 * floor + 2 * floor * floor}, 1 - 0.1 * floor, 0);
        cairo_rectangle(p->cr, -54, -50, 108, 62);
        paint(p, (brush){.color = hex(0x8C3020),
                         .far_color = hex(0x281228),
                         .from = {0, -50},
                         .to = {0, 6}});
        for (int window = -2; window <= 2; window++) {
            cairo_rectangle(p->cr, 19 * window - 6, -35, 12, 22);
        }
        paint(p, (brush){.color = lamp(0xFFA040, 1.9)});
        trace(p->cr, "M-112 -56 Q-66 -46 -36 -78 L36 -78 Q66 -46 112 -56 Q96 -38 60 -39 L-60 -39 "
                     "Q-96 -38 -112 -56 Z M-68 -12 L68 -12 L68 -8 L-68 -8 Z");
        if (floor == 4) {
            trace(p->cr, "M-38 -76 Q-8 -90 -5 -112 L0 -210 L5 -112 Q8 -90 38 -76 Z");
        }
        paint(p, timber);
        glow(p, (point){-100, -38}, 20, lamp(0xFF6030, 9));
        glow(p, (point){100, -38}, 20, lamp(0xFF6030, 9));
        leave(p);
    }
}

static double shore_top(double x)
{
    return HORIZON - 112 * smooth(1230, 1480, x) - 70 * smooth(1620, 1900, x) -
           80 * smooth(380, -40, x) + 6 * noise(x / 20, 1);
}

static void draw_shore(picture *p)
{
    glow(p, (point){1530, 500}, 420, lamp(0xFF7040, 0.35));
    draw_pagoda(p);
    cairo_move_to(p->cr, 0, HORIZON + 9);
    for (int x = 0; x <= SCENE_WIDTH; x += 4) {
        cairo_line_to(p->cr, x, shore_top(x));
    }
    cairo_line_to(p->cr, SCENE_WIDTH, HORIZON + 9);
    for (int i = 0; i < 170; i++) {
        const double x = between(0, SCENE_WIDTH, i, 1);
        const double land = HORIZON - shore_top(x);
        if (land > 4 && fabs(x - 1530) > 95) {
            trace_pine(p->cr, (point){x, shore_top(x) + 14},
                       (30 + land * 0.6) * between(0.5, 1.1, i, 2), i);
        }
    }
    paint(p, (brush){.color = hex(0x0C1230),
                     .far_color = hex(0x18244C),
                     .from = {0, 620},
                     .to = {0, 780},
                     .rim = lamp(0xE08070, 0.06),
                     .light = {-3, -2}});
    for (int i = 0; i < 60; i++) {
        const double x = between(1240, SCENE_WIDTH, i, 3);
        const double y = HORIZON - 4 - fmax(0, HORIZON - shore_top(x)) * 0.7 * pow(chance(i, 4), 3);
        glow(p, (point){x, y}, between(4, 10, i, 5), lamp(0xFF8030, 5));
    }
}

// In a lantern's own units: the flame is at (0, 80).
static rgb paper(point at)
{
    static const uint32_t stops[] = {0xFFE8A0, 0xFFB848, 0xFF8428, 0xE8501C, 0x9C2820};
    const double far = hypot(at.x * 1.35, at.y - 72) / 205;
    const double across = asin(fmax(-1, fmin(1, at.x / (74 - 0.2 * at.y))));
    const double seam = bell(sin(across * 3.4 + 0.9), 0.07);
    const double crease = clouds(across * 5 + 9, at.y / 45);
    return times(ramp(stops, COUNT(stops), far + 0.2 * (crease - 0.5)),
                 (0.85 + 1.7 * bell(far, 0.36)) * (1 - 0.3 * seam));
}

static void draw_lantern(picture *p, point at, double size, double degrees, int blur)
{
    enter(p, at, size, degrees);
    glow(p, (point){0, 20}, 330, lamp(0xFF7028, 0.4));
    trace(p->cr, "M-46 90 C-58 40 -82 -20 -78 -56 C-74 -92 -30 -104 0 -104 C30 -104 74 -92 78 -56 "
                 "C82 -20 58 40 46 90 Q0 104 -46 90 Z");
    paint(p,
          (brush){.shader = paper, .blur = blur, .transparency = 0.5 * smooth(0.12, 0.02, size)});
    trace_oval(p->cr, 0, 90, 45, 12);
    paint(p, (brush){.color = lamp(0xFFC060, 1.7), .blur = blur});
    if (size > 0.25 && !blur) {
        trace_oval(p->cr, 0, 90, 46, 12);
        trace(p->cr, "M-36 83 L36 97 M36 83 L-36 97");
        paint_line(p, 1.8, (brush){.color = hex(0x902C10)});
        trace(p->cr, "M0 92 C-14 86 -4 74 2 58 C6 74 13 86 0 92 Z");
        paint(p, (brush){.color = lamp(0xFFE0A0, 7), .blur = 1});
    }
    leave(p);
}

// They leave the far shore in a stream, and spread as they come nearer.
static void draw_stream(picture *p)
{
    enum { LANTERNS = 380 };
    for (int i = 0; i < LANTERNS; i++) {
        const double near = (double)i / LANTERNS;
        const double along = near * between(0.5, 1.1, i, 11);
        const double spread = 50 + 520 * near;
        const point at = {1130 + 330 * sin(along * 5.2) - 330 * along +
                              2.2 * spread * (chance(i, 12) - chance(i, 13)),
                          690 - 700 * along + 0.4 * spread * (chance(i, 14) - 0.6)};
        draw_lantern(p, at, 0.018 + 0.07 * near + 0.2 * pow(near, 14), between(-12, 12, i, 15), 0);
    }
}

static void draw_boat(picture *p)
{
    const brush shadow = {.color = hex(0x0A0A1C), .rim = lamp(0xFF8C40, 0.8), .light = {1, -4}};
    enter(p, (point){520, 905}, 1.05, 0);
    trace(p->cr, "M-130 0 L-190 44 Q0 26 195 50 L120 0 Z");
    paint(p, (brush){.color = hex(0x080A1C), .blur = 3, .transparency = 0.1});
    trace(p->cr,
          "M-215 -52 Q-120 -20 0 -22 Q130 -22 220 -62 Q180 0 120 6 L-130 6 Q-190 -8 -215 -52 Z "
          "M-140 -26 C-140 -96 -40 -96 -34 -20 Z");
    trace(p->cr,
          "M24 -20 C30 -50 34 -70 36 -86 C28 -104 32 -126 44 -132 L56 -134 L74 -156 L84 -186 "
          "L91 -184 L85 -150 Q84 -124 66 -108 L64 -86 C70 -60 74 -40 78 -20 Z");
    trace_oval(p->cr, 46, -147, 12, 14);
    trace_oval(p->cr, 32, -153, 8, 8);
    trace_oval(p->cr, 29, -88, 10, 12);
    paint(p, shadow);
    trace(p->cr, "M-116 -28 C-116 -66 -60 -66 -58 -24 Z");
    paint(p, (brush){.color = lamp(0xFF9838, 1.4),
                     .far_color = hex(0x902810),
                     .from = {0, -20},
                     .to = {0, -64}});
    trace(p->cr, "M-170 -36 Q-176 -110 -212 -124 L-212 -108");
    paint_line(p, 3, shadow);
    trace_oval(p->cr, -212, -96, 10, 13);
    paint(p, (brush){.color = lamp(0xFF5828, 3.5)});
    leave(p);
}

static void draw_floating_lights(picture *p)
{
    for (int i = 0; i < 34; i++) {
        const double near = pow(i / 34.0, 2.2);
        enter(p, (point){between(780, 1900, i, 21), HORIZON + 22 + 290 * near}, 0.16 + near, 0);
        for (int ripple = 0; ripple < 9; ripple++) {
            trace_oval(p->cr, between(-9, 9, i, ripple), 10 + 9 * ripple,
                       between(12, 30, ripple, i), 2.6);
        }
        paint(p, (brush){.color = lamp(0xFF8030, 0.9), .to = {0, 95}, .blur = 1, .adds = true});
        glow(p, (point){0, -10}, 130, lamp(0xFF7028, 0.5));
        trace(p->cr, "M-20 0 L-22 -44 L6 -47 L22 -43 L20 0 Z");
        paint(p, (brush){.color = lamp(0xFFB850, 2.2), .far_color = hex(0xF06020), .to = {0, -52}});
        trace(p->cr, "M-25 1 L25 1 M6 0 L6 -46");
        paint_line(p, 2.5, (brush){.color = hex(0x401410)});
        leave(p);
    }
}

static void draw_reeds(picture *p)
{
    for (int i = 0; i < 70; i++) {
        const double inward = 330 * pow(chance(i, 31), 1.6);
        const double x = i % 2 ? inward : SCENE_WIDTH - inward;
        const double tall = between(120, 330, i, 32) * (1 - inward / 480);
        const double lean = between(-50, 90, i, 33);
        cairo_move_to(p->cr, x - 5, 1090);
        cairo_curve_to(p->cr, x - 5, 1040, x, 1080 - tall * 0.7, x + lean, 1080 - tall);
        cairo_curve_to(p->cr, x + 6, 1080 - tall * 0.7, x + 5, 1040, x + 5, 1090);
    }
    paint(p, (brush){.color = hex(0x050716), .blur = 1});
}

static void draw(picture *p)
{
    paint_all(p, (brush){.shader = sky});
    draw_stars(p, 420, 460);
    draw_mountains(p);
    draw_shore(p);
    draw_stream(p);
    draw_lantern(p, (point){850, 400}, 0.5, 8, 0);
    draw_lantern(p, (point){290, 520}, 0.42, -9, 0);
    draw_lantern(p, (point){1290, 210}, 0.55, 6, 0);
    draw_lantern(p, (point){560, 450}, 1.6, -6, 0);
    draw_water(p, HORIZON, hex(0x0A1434), 0.8);
    draw_floating_lights(p);
    draw_boat(p);
    draw_lantern(p, (point){618, 672}, 0.3, 5, 0);
    draw_lantern(p, (point){130, 170}, 1.05, -11, 4);
    draw_lantern(p, (point){1790, 110}, 0.9, 10, 3);
    draw_reeds(p);
    apply_lens(p, 0.16);
}

const cover paper_lanterns = {"paper-lanterns", draw, 1, {190, 215, 760}};
