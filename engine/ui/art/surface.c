#include "ui/art/surface.h"

#include "platform/gfx/resample.h"

static SDL_Surface *checked(SDL_Surface *surface)
{
    if (!surface) {
        nf_out_of_memory();
    }
    return surface;
}

SDL_Surface *nf_surface_create(int w, int h)
{
    return checked(SDL_CreateRGBSurfaceWithFormat(0, w, h, 32, SDL_PIXELFORMAT_RGB888));
}

SDL_Surface *nf_surface_cover(SDL_Surface *from, int w, int h)
{
    w = NF_MAX(w, 1);
    h = NF_MAX(h, 1);
    const double shrink = fmin((double)from->w / w, (double)from->h / h);
    const int part_w = NF_CLAMP((int)lround(w * shrink), 1, from->w);
    const int part_h = NF_CLAMP((int)lround(h * shrink), 1, from->h);
    // Faces are more often high in a picture than low.
    const SDL_Rect part = {(from->w - part_w) / 2, (from->h - part_h) * 2 / 5, part_w, part_h};
    return nf_resample_surface(from, part, w, h);
}

SDL_Surface *nf_surface_round_corners(SDL_Surface *from, float radius)
{
    SDL_Surface *to = checked(SDL_ConvertSurfaceFormat(from, SDL_PIXELFORMAT_ARGB8888, 0));
    uint8_t *coverage = nf_alloc((size_t)to->w, (size_t)to->h + 1);
    uint8_t *shade = nf_alloc((size_t)to->w, (size_t)to->h + 1);
    nf_shape_rasterize((nf_shape){NF_SHAPE_BOX, radius, .stroke = 0}, to->w, to->h, 0, coverage,
                       shade);
    for (int y = 0; y < to->h; y++) {
        Uint32 *row = nf_pixel_row(to, y);
        for (int x = 0; x < to->w; x++) {
            row[x] = (row[x] & 0xFFFFFF) | (Uint32)coverage[y * to->w + x] << 24;
        }
    }
    free(shade);
    free(coverage);
    SDL_FreeSurface(from);
    return to;
}
