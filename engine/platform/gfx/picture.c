#include "platform/gfx/picture.h"

#include "platform/gfx/canvas_internal.h"

static void drop_texture(nf_picture *picture)
{
    if (picture->texture) {
        SDL_DestroyTexture(picture->texture);
    }
    picture->texture = NULL;
}

void nf_picture_free(nf_picture *picture)
{
    drop_texture(picture);
    SDL_FreeSurface(picture->pixels);
    *picture = (nf_picture){0};
}

void nf_canvas_picture(nf_canvas *canvas, nf_picture *picture, nf_rect area, float opacity)
{
    const SDL_Surface *pixels = picture->pixels;
    const Uint8 alpha = nf_faded(NF_RGB(0), opacity).a;
    if (!pixels || alpha == 0) {
        return;
    }
    if (!picture->texture || picture->generation != canvas->generation) {
        drop_texture(picture);
        picture->texture = SDL_CreateTextureFromSurface(canvas->renderer, picture->pixels);
        picture->generation = canvas->generation;
    }
    // Rounding may leave an area a pixel out, and a stretch costs many times as much as a copy.
    SDL_Rect to = nf_canvas_pixels(canvas, area);
    if (abs(to.w - pixels->w) <= 1 && abs(to.h - pixels->h) <= 1) {
        to.w = pixels->w;
        to.h = pixels->h;
    }
    SDL_SetTextureBlendMode(picture->texture, alpha < 255 || pixels->format->Amask
                                                  ? SDL_BLENDMODE_BLEND
                                                  : SDL_BLENDMODE_NONE);
    SDL_SetTextureAlphaMod(picture->texture, alpha);
    SDL_RenderCopy(canvas->renderer, picture->texture, NULL, &to);
}
