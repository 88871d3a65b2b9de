// A whale sounds through shafts of light, in a current that carries a shoal round with it.
#include "cover.h"
#include "scenery.h"

static const point sun = {760, -260};

// The bright net that waves throw on what is under them.
static double caustics(double x, double y)
{
    const double warp = 1.4 * noise(x * 0.8 + 5, y * 0.8);
    return bell(noise(x + warp, y - warp) - 0.5, 0.07) +
           0.6 * bell(noise(2 * x - warp + 9, 2 * y + warp) - 0.5, 0.08);
}

static rgb sea(point at)
{
    static const uint32_t stops[] = {0xA0F8E8, 0x28B8C4, 0x0E7CA0, 0x084A7C, 0x05264E, 0x030F28};
    const double far = hypot((at.x - sun.x) * 0.72, at.y + 60) / 1150;
    const double swirl = clouds(at.x / 500, at.y / 160 + sin(at.x / 400));
    const double distance = 1500 / (380 - fmin(at.y, 330));
    const double surface = caustics((at.x - sun.x) * distance / 700, distance * 2.2);
    return plus(
        ramp(stops, COUNT(stops), far + 0.1 * (swirl - 0.5)),
        lamp(0xB0FFF0, surface * smooth(230, -40, at.y) * (0.03 + bell(at.x - sun.x, 480))));
}

static rgb shafts(point at)
{
    const double angle = atan2(at.x - sun.x, at.y - sun.y);
    const double beam =
        smooth(0.35, 0.95, 0.65 * noise(angle * 13, 3) + 0.35 * noise(angle * 41, 8));
    return lamp(0x50D8F8,
                0.55 * beam * bell(angle, 0.75) * bell(hypot(at.x - sun.x, at.y - sun.y), 760));
}

// Rises to the sides of the scene, and leaves a trench between.
static double reef_top(double x, int row)
{
    const double out = fabs(x - 1000) / 960;
    return 960 + 85 * row - (520 - 110 * row) * pow(out, 2.4) -
           260 * (clouds(x / 150, 3.0 * row) - 0.5);
}

static void draw_reef(picture *p, int row)
{
    static const uint32_t rocks[] = {0x083C68, 0x052448, 0x020C20};
    cairo_move_to(p->cr, 0, 1400);
    for (int x = 0; x <= SCENE_WIDTH; x += 3) {
        cairo_line_to(p->cr, x, reef_top(x, row));
    }
    cairo_line_to(p->cr, SCENE_WIDTH, 1400);
    paint(p, (brush){.color = hex(rocks[row]),
                     .far_color = lamp(0x041C40, 1 - 0.4 * row),
                     .from = {0, 600},
                     .to = {0, 1080},
                     .mottle = 0.35,
                     .blur = 2 - row,
                     .rim = lamp(0x20A0C0, 0.09),
                     .light = {0, -16}});
}

static void draw_kelp(picture *p, int seed, point foot, double height)
{
    point at = foot;
    for (int i = 0; i * 16 < height; i++) {
        const double heading = -TURN / 4 + 0.3 * sin(i * 0.3 + seed) + 0.014 * i;
        enter(p, at, between(0.7, 1.2, seed, i), heading / DEGREE + (i % 2 ? 32 : -28));
        trace(p->cr, "M0 0 C20 -14 40 2 66 -4 C44 14 20 8 0 0 Z");
        leave(p);
        enter(p, at, 1, heading / DEGREE);
        cairo_rectangle(p->cr, -1, -2, 18, 4);
        leave(p);
        at = polar(at, 16, heading);
    }
    paint(p, (brush){.color = hex(0x02142A), .rim = lamp(0x20C0A8, 0.1), .light = {0, -4}});
}

// Half of a spiral of fish: the far half is dark against the light, and the near half catches it.
static void draw_shoal(picture *p, bool near)
{
    for (int i = 0; i < 1100; i++) {
        const double along = chance(i, 1);
        const double angle = along * TURN * 2.3 + 0.6;
        if ((sin(angle) > 0) != near) {
            continue;
        }
        const double radius = (300 - 210 * along) * between(0.8, 1.2, i, 2);
        const point at = {1600 - 330 * along + radius * cos(angle),
                          270 + 560 * along + radius * (0.3 * sin(angle) - 0.14 * cos(angle)) +
                              44 * (chance(i, 3) - chance(i, 6))};
        enter(p, at, (0.75 + 0.3 * sin(angle)) * between(0.6, 1.1, i, 4),
              atan2(0.35 * cos(angle) + 0.14 * sin(angle) + 0.08, -sin(angle)) / DEGREE);
        trace(p->cr, "M14 0 Q4 -7 -9 -1 L-15 -5 L-13 0 L-15 5 L-9 1 Q4 7 14 0 Z");
        paint(p, (brush){.color = near ? lamp(0x58D0FF, 0.35 + 1.1 * pow(chance(i, 5), 4))
                                       : hex(0x05305C),
                         .transparency = 0.2});
        leave(p);
    }
}

static rgb whale_back(point at)
{
    const double top = smooth(30, -130, at.y - at.x * at.x / 2600);
    const rgb skin = mix(hex(0x041630), hex(0x0C4470), top);
    return plus(times(skin, 0.6 + 0.8 * clouds(at.x / 30, at.y / 18)),
                lamp(0x60E0E8, 0.22 * top * top * caustics(at.x / 42, at.y / 26)));
}

static void draw_whale_throat(picture *p)
{
    trace(p->cr,
          "M-480 -14 C-400 -8 -330 -6 -268 32 C-150 80 20 96 170 98 C20 140 -150 165 -290 115 "
          "C-390 80 -470 34 -480 -14 Z");
    paint(p, (brush){.color = hex(0x58B0C8),
                     .far_color = hex(0x0A3460),
                     .from = {-330, -20},
                     .to = {-250, 190},
                     .mottle = 0.25});
    for (int pleat = 1; pleat < 9; pleat++) {
        cairo_move_to(p->cr, -440 - 3 * pleat, -8 + 2.5 * pleat);
        cairo_curve_to(p->cr, -330 - 4 * pleat, 2 + 13.5 * pleat, -200, 70 + 11.5 * pleat,
                       -20 + 9 * pleat, 90 + 3 * pleat);
    }
    paint_line(p, 2.6, (brush){.color = hex(0x052448), .transparency = 0.25});
    trace(p->cr, "M-480 -15 C-400 -9 -330 -7 -268 31 Q-252 38 -240 32");
    paint_line(p, 5, (brush){.color = hex(0x020C20)});
}

static void draw_whale_markings(picture *p)
{
    trace_oval(p->cr, -246, 10, 9, 6.5);
    paint(p, (brush){.color = hex(0x01060F)});
    trace(p->cr, "M-262 6 Q-247 -7 -229 8");
    paint_line(p, 2, (brush){.color = hex(0x2C80A8)});
    glow(p, (point){-248, 8}, 7, lamp(0xC0FFFF, 5));
    for (int i = 0; i < 150; i++) {
        const double x = between(-200, 450, i, 41);
        const double y =
            22 - pow((x - 60) / 75, 2) + (chance(i, 42) - chance(i, 43)) * (480 - x) / 12;
        glow(p, (point){x, y}, 4 + 9 * pow(chance(i, 44), 4), lamp(0x40F0FF, 4));
    }
    for (int knob = 0; knob < 14; knob++) {
        const double x = between(-445, -310, knob, 45);
        trace_oval(p->cr, x, -24 - (x + 470) * between(0.05, 0.36, knob, 46), 6, 4);
    }
    paint(p, (brush){.color = hex(0x082C50), .rim = lamp(0x60E0E8, 0.3), .light = {0, -3}});
}

static void draw_whale(picture *p)
{
    enter(p, (point){660, 510}, 0.92, -21);
    trace(p->cr, "M-230 100 C-230 170 -200 240 -150 300 C-140 240 -140 170 -150 110 Z");
    paint(p, (brush){.color = hex(0x062C54)});
    trace(p->cr,
          "M-482 -18 C-470 -62 -300 -115 -160 -120 C-30 -125 90 -100 160 -80 Q190 -100 208 -100 "
          "Q208 -74 240 -58 C320 -30 400 -14 462 -34 C470 -100 520 -160 596 -182 "
          "C580 -130 580 -76 538 -36 C590 -20 630 26 648 72 C570 72 500 48 466 6 "
          "C380 50 280 70 160 100 C20 140 -150 165 -290 115 C-390 80 -476 34 -482 -18 Z");
    paint(p, (brush){.shader = whale_back, .rim = lamp(0x80F8F0, 0.8), .light = {0, -12}});
    draw_whale_throat(p);
    draw_whale_markings(p);
    trace(p->cr,
          "M-186 62 C-130 36 -84 104 -36 170 C6 228 70 274 122 322 Q90 334 58 312 Q30 312 10 290 "
          "Q-20 286 -38 262 Q-68 254 -84 228 Q-112 216 -124 188 C-160 150 -196 104 -186 62 Z");
    paint(p, (brush){.color = hex(0x062040),
                     .far_color = hex(0x50B0D0),
                     .from = {-170, 60},
                     .to = {60, 340},
                     .mottle = 0.35,
                     .rim = lamp(0x60E0E8, 0.25),
                     .light = {7, -3}});
    leave(p);
}

static void draw_jellyfish(picture *p, int seed, point at, double size, int blur)
{
    const uint32_t tint = seed % 3 ? 0xFF68C0 : 0xA080FF;
    enter(p, at, size, between(-5, 25, seed, 51));
    glow(p, (point){0, 0}, 260, lamp(tint, 0.22));
    for (int arm = -5; arm <= 5; arm++) {
        cairo_new_sub_path(p->cr);
        for (int y = 8; y < between(170, 300, seed, arm); y += 4) {
            cairo_line_to(p->cr, arm * (9 - y / 70.0) + y / 14.0 * sin(y / 34.0 + arm * 0.8 + seed),
                          y);
        }
    }
    paint_line(p, 1.7,
               (brush){.color = lamp(tint, 0.9), .to = {0, 290}, .blur = blur, .adds = true});
    trace(p->cr,
          "M-56 8 C-64 -70 64 -70 56 8 Q44 20 30 13 Q16 24 0 16 Q-16 24 -30 13 Q-44 20 -56 8 Z");
    paint(p, (brush){.color = lamp(tint, 0.6),
                     .far_color = lamp(tint, 0.12),
                     .from = {0, 24},
                     .to = {0, -30},
                     .rim = lamp(tint, 2),
                     .light = {0, -16 * size},
                     .blur = blur,
                     .adds = true});
    glow(p, (point){0, -10}, 56, lamp(0xFFC0D8, 2));
    leave(p);
}

static void draw_specks(picture *p)
{
    for (int i = 0; i < 420; i++) {
        const point at = {between(0, SCENE_WIDTH, i, 61), between(0, SCENE_HEIGHT, i, 62)};
        const double near = pow(chance(i, 63), 14);
        glow(p, at, 4 + 24 * near, lamp(0x90F0FF, 0.7 - 0.55 * near));
    }
    for (int i = 0; i < 46; i++) { // The whale's breath.
        const double rise = chance(i, 64);
        const double radius = 1.5 + 10 * rise * pow(chance(i, 65), 2);
        trace_oval(p->cr, 408 + 70 * rise * rise + 90 * rise * (chance(i, 66) - 0.5),
                   490 - 420 * rise, radius, radius);
        paint(p, (brush){.color = lamp(0x80F0FF, 0.04),
                         .rim = lamp(0xC0FFFF, 0.9),
                         .light = {radius / 3, -radius / 2},
                         .adds = true});
    }
}

static void draw(picture *p)
{
    static const struct {
        point at;
        double size;
        int blur;
    } jellyfish[] = {{{1800, 600}, 0.45, 1}, {{1500, 850}, 0.4, 1}, {{1660, 690}, 1.1, 0},
                     {{330, 850}, 0.5, 0},   {{470, 930}, 0.3, 1},  {{1120, 880}, 0.25, 1}};
    paint_all(p, (brush){.shader = sea});
    draw_reef(p, 0);
    paint_all(p, (brush){.shader = shafts, .adds = true});
    draw_reef(p, 1);
    draw_shoal(p, false);
    draw_shoal(p, true);
    draw_whale(p);
    paint_all(p, (brush){.shader = shafts, .adds = true, .transparency = 0.85});
    for (int i = 0; i < 14; i++) {
        const double x = i % 2 ? between(-70, 90, i, 71) : between(1760, 1900, i, 71);
        draw_kelp(p, i, (point){x, reef_top(x, 2) + 30}, between(160, 460, i, 72));
    }
    draw_reef(p, 2);
    for (int i = 0; i < 260; i++) { // Polyps.
        const double x = between(0, SCENE_WIDTH, i, 73);
        glow(p, (point){x, reef_top(x, 2) + 6 + 120 * pow(chance(i, 74), 2)}, between(4, 12, i, 75),
             lamp(noise(x / 130, 2) < 0.5 ? 0x30F0D0 : 0xFF68C0, 2.2));
    }
    for (int i = 0; i < COUNT(jellyfish); i++) {
        draw_jellyfish(p, i, jellyfish[i].at, jellyfish[i].size, jellyfish[i].blur);
    }
    draw_specks(p);
    apply_lens(p, 0.15);
}

const cover undertow = {"undertow", draw, 1, {200, 0, 1060}};
