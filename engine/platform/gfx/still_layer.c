#include "platform/gfx/still_layer.h"

#include "base/hash.h"
#include "platform/gfx/canvas_internal.h"

// Keeping it costs more than drawing it once, so it must outlast any frame of a video.
enum { STILL_FRAMES = 60 };

void nf_still_layer_free(nf_still_layer *layer)
{
    nf_gl_blit_destroy(layer->blit);
    if (layer->texture) {
        SDL_DestroyTexture(layer->texture);
    }
    *layer = (nf_still_layer){0};
}

static bool keep(nf_canvas *canvas, nf_color ground, nf_still_paint *paint, const void *context)
{
    nf_still_layer *layer = &canvas->still_layer;
    if (!layer->texture) {
        layer->texture = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_RGB888,
                                           SDL_TEXTUREACCESS_TARGET, canvas->width, canvas->height);
        layer->blit = layer->texture ? nf_gl_blit_create(canvas->renderer, layer->texture) : NULL;
    }
    if (!layer->texture || SDL_SetRenderTarget(canvas->renderer, layer->texture) != 0) {
        return false;
    }
    SDL_SetRenderDrawColor(canvas->renderer, ground.r, ground.g, ground.b, 255);
    SDL_RenderClear(canvas->renderer);
    paint(canvas, context);
    SDL_SetRenderTarget(canvas->renderer, NULL);
    return true;
}

void nf_canvas_still_layer(nf_canvas *canvas, uint64_t key, nf_color ground, nf_still_paint *paint,
                           const void *context)
{
    nf_still_layer *layer = &canvas->still_layer;
    const SDL_Rect whole = {0, 0, canvas->width, canvas->height};
    if (layer->w != whole.w || layer->h != whole.h || layer->generation != canvas->generation) {
        nf_still_layer_free(layer);
        *layer = (nf_still_layer){.w = whole.w, .h = whole.h, .generation = canvas->generation};
    }
    key = nf_hash_integer(key, canvas->uploads);
    if (key != layer->key || layer->last_frame + 1 != canvas->frames || canvas->has_gpu) {
        layer->key = key;
        layer->first_frame = canvas->frames;
        layer->is_kept = false;
    }
    layer->last_frame = canvas->frames;
    if (canvas->frames - layer->first_frame == STILL_FRAMES) {
        layer->is_kept = keep(canvas, ground, paint, context);
    }
    if (!layer->is_kept) {
        paint(canvas, context);
    } else if (!layer->blit || !nf_gl_blit_copy(layer->blit, whole, (SDL_Point){0, 0})) {
        SDL_RenderCopy(canvas->renderer, layer->texture, NULL, NULL);
    }
}
