#include "platform/gfx/live_texture.h"

#include "platform/gfx/canvas_internal.h"
#include "platform/gfx/gl_blit.h"

void nf_live_texture_free(nf_live_texture *live)
{
    nf_gl_blit_destroy(live->blit);
    if (live->texture) {
        SDL_DestroyTexture(live->texture);
    }
    *live = (nf_live_texture){0};
}

bool nf_live_texture_free_if_lost(nf_live_texture *live, const nf_canvas *canvas)
{
    const bool is_lost = live->texture && live->generation != canvas->generation;
    if (is_lost) {
        nf_live_texture_free(live);
    }
    return is_lost;
}

static void create(nf_live_texture *live, nf_canvas *canvas, int w, int h, bool has_alpha)
{
    nf_live_texture_free(live);
    SDL_Texture *texture = SDL_CreateTexture(
        canvas->renderer, has_alpha ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888,
        SDL_TEXTUREACCESS_STREAMING, w, h);
    if (texture) {
        SDL_SetTextureBlendMode(texture, has_alpha ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
        SDL_SetTextureScaleMode(texture,
                                canvas->has_gpu ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        nf_gl_blit *blit =
            canvas->has_gpu || has_alpha ? NULL : nf_gl_blit_create(canvas->renderer, texture);
        *live = (nf_live_texture){texture, blit, w, h, canvas->generation};
    }
}

void nf_live_texture_set(nf_live_texture *live, nf_canvas *canvas, const uint32_t *argb, int w,
                         int h, int stride, bool has_alpha)
{
    canvas->uploads++;
    if (w == 0) {
        nf_live_texture_free(live);
    } else if (w != live->w || h != live->h) {
        create(live, canvas, w, h, has_alpha);
    }
    if (live->texture) {
        SDL_UpdateTexture(live->texture, NULL, argb, stride * (int)sizeof *argb);
    }
}

// To the same columns of a picture whose corner is at `corner`.
static void copy_columns(nf_canvas *canvas, const nf_live_texture *live, SDL_Point corner, int from,
                         int until)
{
    const SDL_Rect part = {from, 0, until - from, live->h};
    const SDL_Point to = {corner.x + from, corner.y};
    if (part.w > 0 && !(live->blit && nf_gl_blit_copy(live->blit, part, to))) {
        SDL_RenderCopy(canvas->renderer, live->texture, &part,
                       &(SDL_Rect){to.x, to.y, part.w, part.h});
    }
}

void nf_canvas_live_texture(nf_canvas *canvas, const nf_live_texture *live, nf_rect area,
                            nf_rect hidden)
{
    const SDL_Rect to = nf_canvas_pixels(canvas, area);
    const SDL_Rect gap = nf_canvas_pixels(canvas, hidden);
    if (live->texture && to.w == live->w && to.h == live->h) {
        const SDL_Point corner = {to.x, to.y};
        copy_columns(canvas, live, corner, 0, NF_CLAMP(gap.x - to.x, 0, to.w));
        copy_columns(canvas, live, corner, NF_CLAMP(gap.x + gap.w - to.x, 0, to.w), to.w);
    } else if (live->texture) {
        SDL_RenderCopy(canvas->renderer, live->texture, NULL, &to);
    }
}

void nf_canvas_live_texture_centred(nf_canvas *canvas, const nf_live_texture *live, nf_rect area)
{
    const SDL_Rect box = nf_canvas_pixels(canvas, area);
    const SDL_Point corner = {box.x + (box.w - live->w) / 2, box.y + (box.h - live->h) / 2};
    copy_columns(canvas, live, corner, 0, live->w);
}
