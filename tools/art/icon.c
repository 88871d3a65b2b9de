// The game's icon: the three falling bars of song select's logo, on a dark tile.
#include "sheet.h"

static void draw_icon(cairo_t *cr, cell at)
{
    (void)at;
    const color bars[] = {0xF2F4FAFF, CYAN, PINK};
    trace_box(cr, -120, -120, 240, 240, 54);
    fill(cr, 0x343C5AFF);
    trace_box(cr, -116, -116, 232, 232, 50);
    fill(cr, 0x161A28FF);
    for (int i = 0; i < COUNT(bars); i++) {
        trace_box(cr, -90 + 42 * i, -72 + 52 * i, 96, 40, 16);
        fill(cr, bars[i]);
    }
}

const sheet icon_sheets[] = {{"icon.png", 256, 256, 1, 1, draw_icon, 0}, {0}};
