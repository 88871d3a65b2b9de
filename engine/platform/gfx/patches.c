#include "platform/gfx/patches.h"

enum { CELL = 32, SMALL_PIXELS = 96 * 96 };
enum { FAINTEST = 2, GLOW_FLOOR = 6 }; // In levels of a channel.

static void lower_glow(uint32_t *argb, int count)
{
    for (uint32_t *pixel = argb; pixel < argb + count; pixel++) {
        const uint32_t brightest =
            NF_MAX(*pixel & 255, NF_MAX(*pixel >> 8 & 255, *pixel >> 16 & 255));
        const uint32_t level = (*pixel >> 24) * brightest / 255;
        const uint32_t lowered =
            level > GLOW_FLOOR ? (level - GLOW_FLOOR) * 255 / (255 - GLOW_FLOOR) : 0;
        *pixel = (lowered ? (*pixel >> 24) * lowered / level << 24 : 0) | (*pixel & 0xFFFFFF);
    }
}

// The box round what shows in a cell.
static SDL_Rect shown_in(const uint32_t *argb, int pitch, SDL_Rect cell)
{
    SDL_Point low = {cell.x + cell.w, cell.y + cell.h};
    SDL_Point high = {-1, -1};
    for (int y = cell.y; y < cell.y + cell.h; y++) {
        for (int x = cell.x; x < cell.x + cell.w; x++) {
            if (argb[y * pitch + x] >> 24 >= FAINTEST) {
                low = (SDL_Point){NF_MIN(low.x, x), NF_MIN(low.y, y)};
                high = (SDL_Point){NF_MAX(high.x, x), y};
            }
        }
    }
    return high.x < 0 ? (SDL_Rect){0}
                      : (SDL_Rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

// Each patch has a cost of its own, so one that continues the last downwards joins it.
static void add(nf_patches *patches, SDL_Rect run)
{
    SDL_Rect *last = patches->count ? &NF_LAST(*patches) : NULL;
    if (last && last->x == run.x && last->w == run.w && last->y + last->h == run.y) {
        last->h += run.h;
    } else if (run.w > 0) {
        NF_PUSH(*patches, run);
    }
}

nf_patches nf_patches_cut(uint32_t *argb, int w, int h, bool glows)
{
    nf_patches patches = {0};
    if (w * h <= SMALL_PIXELS) {
        add(&patches, (SDL_Rect){0, 0, w, h});
        return patches;
    }
    if (glows) {
        lower_glow(argb, w * h);
    }
    for (int y = 0; y < h; y += CELL) {
        SDL_Rect run = {0};
        for (int x = 0; x < w; x += CELL) {
            const SDL_Rect cell = {x, y, NF_MIN(CELL, w - x), NF_MIN(CELL, h - y)};
            const SDL_Rect shown = shown_in(argb, w, cell);
            if (shown.w > 0) {
                SDL_UnionRect(&run, &shown, &run);
            } else {
                add(&patches, run);
                run = (SDL_Rect){0};
            }
        }
        add(&patches, run);
    }
    return patches;
}
