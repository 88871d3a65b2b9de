// A fox shoots the rapids below a waterfall, in pixel art. A pixel is one block of the JPEG, which
// therefore keeps it sharp.
#include "cover.h"
#include "scenery.h"

#include <string.h>

enum { PIXEL = 8, LIP = 400, POOL = 664 };

#define OUTLINE 0x201838

// One of `tones`, with a chequer of two where they meet.
static rgb tone(const uint32_t *tones, int count, double level, point at)
{
    const int odd = ((int)(at.x / PIXEL) + (int)(at.y / PIXEL)) & 1;
    return hex(tones[lround(clamp01(level + (odd ? 0.13 : -0.13) / count) * (count - 1))]);
}

static rgb sky(point at)
{
    static const uint32_t tones[] = {0x2858C8, 0x3474E0, 0x4898F0, 0x68BCF8,
                                     0x98DCF8, 0xD0F0E8, 0xFFF8D0};
    return tone(tones, COUNT(tones), at.y / 620 + 0.75 * bell(hypot(at.x - 420, at.y - 190), 210),
                at);
}

static void draw_cloud(picture *p, point at, double size)
{
    static const uint32_t tones[] = {0xB0D0F8, 0xD8E8FF, 0xFFFFFF};
    enter(p, at, size, 0);
    cairo_rectangle(p->cr, -300, -300, 600, 300);
    cairo_clip(p->cr);
    for (int i = 0; i < 14; i++) {
        const double across = 190 * (chance(i, (int)at.x) * 2 - 1);
        const double radius = (30 + 40 * bell(across, 130)) * between(0.8, 1.1, i, 3);
        const double y = -110 * bell(across, 130) * (1 - i / 13.0);
        for (int lit = 0; lit < COUNT(tones); lit++) {
            trace_oval(p->cr, across - 7 * lit, y - 9 * lit, radius * 1.3 - 8 * lit,
                       radius - 8 * lit);
            paint(p, (brush){.color = hex(tones[lit])});
        }
    }
    leave(p);
}

static void draw_peak(picture *p, point top)
{
    static const struct {
        const char *path;
        uint32_t tone;
    } faces[] = {
        {"M0 0 L70 60 L110 76 L230 200 L440 380 L-420 380 L-210 170 L-150 140 L-60 40 Z", 0x6878C0},
        {"M0 0 L-16 90 L30 160 L-20 250 L40 380 L-420 380 L-210 170 L-150 140 L-60 40 Z", 0x90A0D8},
        {"M0 0 L70 60 L110 76 L156 124 L100 108 L84 150 L44 110 L14 134 L-16 90 Z", 0xB8CCF0},
        {"M0 0 L-16 90 L-40 140 L-64 104 L-112 156 L-108 116 L-134 122 L-60 40 Z", 0xFFFFFF}};
    enter(p, top, 1, 0);
    for (int i = 0; i < COUNT(faces); i++) {
        trace(p->cr, faces[i].path);
        paint(p, (brush){.color = hex(faces[i].tone)});
    }
    leave(p);
}

// Boulders, each lit from the upper left: the cells round a jittered grid of points.
static rgb cliff(point at)
{
    static const uint32_t tones[] = {0x382848, 0x5C3858, 0x8C5058, 0xBC7458, 0xE0A068, 0xF8CC88};
    const point in = {at.x / 100, at.y / 68};
    double nearest = 9, second = 9, facing = 0;
    for (int i = 0; i < 9; i++) {
        const int column = (int)in.x + i % 3 - 1;
        const int row = (int)in.y + i / 3 - 1;
        const point to = {column + chance(column, row) - in.x,
                          row + chance(row, column + 50) - in.y};
        const double distance = fabs(to.x) * 0.5 + fabs(to.y) * 0.5 + 0.5 * hypot(to.x, to.y);
        second = fmin(second, fmax(nearest, distance));
        if (distance < nearest) {
            nearest = distance;
            facing = 0.2 * to.x + 0.36 * to.y + 0.2 * chance(column + 9, row);
        }
    }
    return tone(tones, COUNT(tones),
                0.62 + facing - 0.3 * (second - nearest < 0.09) - (at.y - LIP) / 900, at);
}

static rgb water_tone(double level, point at)
{
    static const uint32_t tones[] = {0x143C84, 0x1860B0, 0x2090D0, 0x40C0E8, 0x98E8F8, 0xFFFFFF};
    return tone(tones, COUNT(tones), level, at);
}

static rgb falls(point at)
{
    return water_tone(0.3 + 0.6 * noise(at.x / 11, at.y / 130) + 0.3 * bell(at.y - LIP - 8, 22) +
                          0.25 * smooth(POOL - 150, POOL, at.y),
                      at);
}

static rgb river(point at)
{
    const double depth = at.y - POOL + 150;
    const point flow = {(at.x - 1300) / depth * 2.2,
                        3600 / depth + 0.5 * sin(at.x / 110) + at.x / 500};
    const double wave = 0.7 * noise(flow.x, flow.y * 1.3) + 0.3 * noise(flow.x * 4, flow.y * 3);
    return water_tone(0.5 - depth / 1300 + 0.34 * wave + 0.42 * smooth(0.62, 0.74, wave), at);
}

static void draw_pine(picture *p, point foot, double height, int nearness)
{
    static const uint32_t tones[][2] = {
        {0x38849C, 0x58A8A8}, {0x186858, 0x58B848}, {0x103040, 0x1C6850}};
    for (int lit = 0; lit < 2; lit++) {
        trace_pine(p->cr, (point){foot.x - lit * height * 0.035, foot.y - lit * height * 0.05},
                   height * (1 - 0.05 * lit), (int)foot.x);
        paint(p, (brush){.color = hex(tones[nearness][!lit])});
    }
}

static double cliff_top(double x)
{
    return LIP + 236 * smooth(940, 680, x) - 130 * smooth(1560, 1760, x) - 280 * smooth(260, 40, x);
}

static void draw_cliffs(picture *p)
{
    for (int i = 0; i < 46; i++) {
        const double x = between(0, SCENE_WIDTH, i, 5);
        if (fabs(x - 1340) > 200 && fabs(x - 520) > 300) {
            draw_pine(p, (point){x, cliff_top(x) + 12}, between(90, 180, i, 6), 1);
        }
    }
    for (int x = 0; x <= SCENE_WIDTH; x += PIXEL) {
        cairo_rectangle(p->cr, x, cliff_top(x), PIXEL, 500);
    }
    paint(p, (brush){.shader = cliff});
    for (int lit = 0; lit < 2; lit++) {
        for (int x = 0; x <= SCENE_WIDTH; x += PIXEL) {
            cairo_rectangle(p->cr, x, cliff_top(x) - 8, PIXEL,
                            lit ? 16 : 20 + 60 * pow(noise(x / 18.0, 4), 3));
        }
        paint(p, (brush){.color = hex(lit ? 0x98D850 : 0x309048)});
    }
    trace(p->cr,
          "M1176 392 L1512 392 Q1536 480 1544 680 L1144 680 Q1152 480 1176 392 Z "
          "M960 392 L1008 392 L1016 680 L944 680 Z M1712 400 L1744 400 L1752 680 L1704 680 Z");
    paint(p, (brush){.shader = falls});
}

static void draw_foam(picture *p, point at, double width, double height)
{
    static const uint32_t tones[] = {0x80D8F8, 0xFFFFFF};
    const int seed = (int)at.x;
    for (int i = 0; i * 11 < width; i++) {
        const double across = between(-0.5, 0.5, i, seed);
        const double tall = height * (1 - fabs(across));
        const double radius = 8 + tall * between(0.1, 0.3, i, seed + 1);
        const point puff = {at.x + width * across, at.y - tall * (0.8 - i * 9 / width)};
        for (int lit = 0; lit < COUNT(tones); lit++) {
            trace_oval(p->cr, puff.x - 4 * lit, puff.y - 6 * lit, radius * 1.4 - 4 * lit,
                       radius - 3 * lit);
            paint(p, (brush){.color = hex(tones[lit])});
        }
        cairo_rectangle(p->cr, puff.x, at.y - tall * between(0.8, 1.8, i, seed + 2), PIXEL, PIXEL);
        paint(p, (brush){.color = hex(0xFFFFFF)});
    }
}

static void draw_rainbow(picture *p)
{
    static const uint32_t bands[] = {0xFF5060, 0xFFB040, 0xF8F060, 0x60E070, 0x50A0FF, 0xA070F0};
    for (int i = 0; i < COUNT(bands); i++) {
        cairo_arc(p->cr, 1340, 800, 350 - 10 * i, 205 * DEGREE, 335 * DEGREE);
        paint_line(p, 10, (brush){.color = hex(bands[i]), .transparency = 0.45});
    }
}

static void draw_rock(picture *p, point at, double size)
{
    enter(p, at, size, 0);
    trace(p->cr, "M-90 0 L-70 -60 L-20 -96 L40 -84 L80 -40 L96 0 Z");
    paint(p, (brush){.color = hex(0x382848)});
    trace(p->cr, "M-82 0 L-66 -56 L-18 -88 L36 -78 L20 -36 L34 0 Z");
    paint(p, (brush){.color = hex(0x8C5058)});
    trace(p->cr, "M-66 -56 L-18 -88 L36 -78 L4 -54 L-40 -42 Z");
    paint(p, (brush){.color = hex(0xE0A068)});
    leave(p);
    draw_foam(p, (point){at.x, at.y + 12}, 250 * size, 34 * size);
}

static void draw_sprite(picture *p, point corner, const char *const *rows, int count)
{
    static const char keys[] = "#oOwpybB";
    static const uint32_t tones[] = {OUTLINE,  0xFF9038, 0xD05828, 0xFFF8E8,
                                     0xFF90A8, 0xFFD840, 0x38D0A0, 0x188878};
    for (int y = 0; y < count; y++) {
        for (int x = 0; rows[y][x]; x++) {
            const char *key = strchr(keys, rows[y][x]);
            if (key) {
                *pixel(p, (int)corner.x / PIXEL + x, (int)corner.y / PIXEL + y) =
                    hex(tones[key - keys]);
            }
        }
    }
}

static void draw_outlined(picture *p, const char *path, uint32_t tone)
{
    trace(p->cr, path);
    paint_line(p, 2 * PIXEL, (brush){.color = hex(OUTLINE)});
    trace(p->cr, path);
    paint(p, (brush){.color = hex(tone)});
}

static void draw_kayak(picture *p)
{
    static const char *const fox[] = {
        "   ##            ##              ", "  #OO#          #OO#             ",
        "  #Opo#        #opO#             ", "  #oppo#      #oppo#             ",
        "  #opwoo######oowpo#             ", "  #oooooooooooooooO#             ",
        " #oooooooooooooooooO#        ### ", " #ooo##oooooo##ooooO#      ##www#",
        " #oo#w##oooo#w##oooO#     #wwwww#", " #oo####oooo####oooO#    #owwwww#",
        "#wooo##oooooo##ooowwO#  #ooowoww#", "#wwppwww###wwwwppwwww#  #ooooooO#",
        " #wwwwwww#wwwwwwwwww#  #oooooooO#", "  #wwww#####wwwwwww#   #ooooooO# ",
        "   ##www#pp#wwwww##    #ooooooO# ", "     ###w##www###     #ooooooOO# ",
        "     #bbyyyyybbB#     #oooooOO#  ", "    #bbbbyyybbbBB#   #oooooOO#   ",
        "   #bbbbbbybbbbBB#  #ooooOOO#    ", "   #bbbbbbybbbbBB###oooOOO##     ",
        "   #bbbbbbybbbbBB#oOOOOO##       ", "    #bbbbbybbbBBB#OOO###         ",
        "    #bbbbbybbbBBB####            ", "    #bbbbbybbbBBB#               ",
        "    #bbbbbybbbBBB#               ", "    #bbbbbybbbBBB#               "};
    static const char *const paw[] = {" ### ", "#woo#", "#ooO#", " ### "};
    draw_foam(p, (point){790, 744}, 340, 100);
    draw_sprite(p, (point){496, 496}, fox, COUNT(fox));
    draw_outlined(p, "M328 656 Q560 720 824 688 Q760 776 580 776 Q400 768 328 656 Z", 0xF03848);
    trace(p->cr, "M384 724 Q580 776 780 732 Q720 776 580 776 Q450 772 384 724 Z");
    paint(p, (brush){.color = hex(0xA82048)});
    trace(p->cr, "M368 686 Q570 740 790 708");
    paint_line(p, PIXEL, (brush){.color = hex(0xFFF8E8)});
    draw_outlined(p, "M440 608 L696 736 L692 744 L436 616 Z", 0xE0A068);
    draw_outlined(p, "M448 616 Q420 568 368 560 L348 596 Q392 632 448 616 Z", 0xFFD840);
    draw_outlined(p, "M688 736 Q712 784 764 792 L784 756 Q740 720 688 736 Z", 0xFFD840);
    draw_sprite(p, (point){496, 632}, paw, COUNT(paw));
    draw_sprite(p, (point){592, 680}, paw, COUNT(paw));
    draw_foam(p, (point){590, 800}, 480, 28);
    draw_foam(p, (point){350, 780}, 170, 76);
}

static void draw(picture *p)
{
    static const char *const coin[] = {"  ####  ", " #wwyy# ", "#wyyyyo#", "#wywoyo#", "#yywoyo#",
                                       "#yywoyo#", "#yyyyyo#", " #yooo# ", "  ####  "};
    cairo_set_antialias(p->cr, CAIRO_ANTIALIAS_NONE);
    paint_all(p, (brush){.shader = sky});
    trace_oval(p->cr, 420, 188, 60, 60);
    paint(p, (brush){.color = hex(0xFFFFFF)});
    draw_cloud(p, (point){1660, 200}, 1.1);
    draw_cloud(p, (point){800, 168}, 0.7);
    draw_cloud(p, (point){170, 330}, 0.9);
    draw_peak(p, (point){1420, 170});
    draw_peak(p, (point){1080, 110});
    draw_peak(p, (point){720, 290});
    for (int i = 0; i < 220; i++) {
        const double x = between(0, SCENE_WIDTH, i, 1);
        draw_pine(p, (point){x, 400 + 220 * smooth(1000, 640, x) + i * 0.25},
                  between(80, 120, i, 2), 0);
    }
    draw_cliffs(p);
    draw_rainbow(p);
    cairo_rectangle(p->cr, 0, POOL, SCENE_WIDTH, SCENE_HEIGHT);
    paint(p, (brush){.shader = river});
    draw_foam(p, (point){1340, POOL + 20}, 540, 84);
    draw_foam(p, (point){980, POOL + 12}, 140, 40);
    draw_foam(p, (point){1728, POOL + 12}, 120, 36);
    draw_rock(p, (point){1560, 800}, 0.8);
    draw_rock(p, (point){1130, 930}, 1.1);
    draw_rock(p, (point){250, 1010}, 1.3);
    draw_kayak(p);
    for (int i = 0; i < 3; i++) {
        draw_sprite(p, (point){304 - 96 * i, 456 + 16 * i * i}, coin, COUNT(coin));
    }
    draw_pine(p, (point){1860, 1160}, 640, 2);
    draw_pine(p, (point){1690, 1160}, 340, 2);
    draw_pine(p, (point){30, 1160}, 460, 2);
}

const cover pixel_rapids = {"pixel-rapids", draw, PIXEL, {320, 360, 512}};
