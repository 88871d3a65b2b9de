#include "platform/gfx/offscreen.h"

#include "os/file.h"

#include <SDL_image.h>

bool nf_offscreen_open(nf_offscreen *picture, int w, int h, nf_problems *problems)
{
    *picture = (nf_offscreen){SDL_CreateRGBSurfaceWithFormat(0, w, h, 32, SDL_PIXELFORMAT_RGB888),
                              NULL, NULL};
    picture->renderer = picture->surface ? SDL_CreateSoftwareRenderer(picture->surface) : NULL;
    if (!picture->renderer) {
        return nf_fail(problems, NULL, "cannot make a picture of %dx%d: %s", w, h, SDL_GetError());
    }
    picture->canvas = nf_canvas_create(picture->renderer, problems);
    return picture->canvas != NULL;
}

void nf_offscreen_close(nf_offscreen *picture)
{
    nf_canvas_destroy(picture->canvas);
    if (picture->renderer) {
        SDL_DestroyRenderer(picture->renderer);
    }
    SDL_FreeSurface(picture->surface);
    *picture = (nf_offscreen){0};
}

// Encoded in memory first, so that the file is replaced whole or not at all.
bool nf_offscreen_save(const nf_offscreen *picture, const char *png_path, nf_problems *problems)
{
    const int room = picture->surface->h * (picture->surface->pitch + 64) + 4096; // Never larger.
    char *bytes = nf_alloc((size_t)room, 1);
    SDL_RWops *stream = SDL_RWFromMem(bytes, room);
    bool ok = stream && IMG_SavePNG_RW(picture->surface, stream, 0) == 0
                  ? nf_file_write(png_path, bytes, (size_t)SDL_RWtell(stream), problems)
                  : nf_fail(problems, png_path, "cannot encode the picture: %s", SDL_GetError());
    if (stream) {
        SDL_RWclose(stream);
    }
    free(bytes);
    return ok;
}
