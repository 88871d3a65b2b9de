#include "support/sprite_sheet.h"

#include "support/testing.h"

#include <SDL_image.h>

const int sheet_wander[SHEET_COLUMNS] = {0, 3, -2, 1, -3, 1};
const int sheet_hop[SHEET_COLUMNS] = {0, -4, -8, -8, -3, 0};

// Draws relative to the left sock's anchor.
typedef struct pen {
    SDL_Surface *sheet;
    int x, y;
} pen;

static void box(pen p, int x, int y, int w, int h, Uint32 argb)
{
    SDL_FillRect(p.sheet, &(SDL_Rect){p.x + x, p.y + y, w, h}, argb);
}

static void draw_fan(pen p, double angle)
{
    for (int rib = -20; rib <= 20; rib++) {
        for (int radius = 0; radius < 34; radius++) {
            const double turn = angle + rib * 0.02;
            box(p, 8 + (int)(radius * sin(turn)), -62 - (int)(radius * cos(turn)), 2, 2,
                radius < 16 ? 0xFF805020 : 0xFFF8E090);
        }
    }
}

static void draw_figure(pen p, int frame, bool with_socks)
{
    box(p, -20, 6, 50, 3, 0x14000000); // A shadow too faint to count.
    box(p, -2, -104, 21, 22, 0xFFE8C0A0);
    box(p, -4, -110, 25, 9, 0xFF201820);
    for (int y = -82; y < -8; y++) {
        const int flare = (y + 82) / 8;
        box(p, -5 - flare, y, 27 + 2 * flare, 1, 0xFFA02838);
    }
    box(p, -18 + frame % 3 * 2, -14, 7, 16 + frame % 4, 0xFF282040); // The hem.
    box(p, -12 - frame % 2 * 3, -2, 1, 1, 0xFFFAFAFA);               // The glint.
    for (int foot = 0; foot < 2; foot++) {
        box(p, foot * SHEET_STANCE - 4, -8, 9, 9, with_socks ? 0xFFFFFFFF : 0xFF604030);
    }
    draw_fan(p, 1.4 * sin(frame * 2 * M_PI / SHEET_COLUMNS + 0.5));
}

void write_sliding_sheet(const char *png_path)
{
    SDL_Surface *sheet = SDL_CreateRGBSurfaceWithFormat(
        0, SHEET_COLUMNS * SHEET_CELL_W, SHEET_ROWS * SHEET_CELL_H, 32, SDL_PIXELFORMAT_ARGB8888);
    assert_non_null(sheet);
    for (int i = 0; i < SHEET_COLUMNS; i++) {
        const int x = i * SHEET_CELL_W + SHEET_SOCK_X + sheet_wander[i];
        draw_figure((pen){sheet, x, SHEET_SOCK_Y}, i, true);
        draw_figure((pen){sheet, x + 20, SHEET_CELL_H + SHEET_SOCK_Y + sheet_hop[i]}, i,
                    i != SHEET_BARE_CELL);
    }
    assert_int_equal(IMG_SavePNG(sheet, png_path), 0);
    SDL_FreeSurface(sheet);
}
