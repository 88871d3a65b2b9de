#include "platform/gfx/canvas_internal.h"

#include "base/hash.h"

enum { MIN_WIDTH = 960, MIN_HEIGHT = 720, GLOW_SIDE = 256 };
enum { ATLAS_SIDE = 2048, SMOOTH_ATLAS_SIDE = 1024 };
// In levels of a channel. The eye cannot make out a step in a fade, or a glow, as slight as this.
enum { FADE_STEP = 2, FAINTEST_GLOW = 4 };

nf_color nf_color_mix(nf_color from, nf_color to, float amount)
{
    amount = NF_CLAMP(amount, 0, 1);
#define CHANNEL(c) (Uint8) lrintf((float)from.c + (float)(to.c - from.c) * amount)
    return (nf_color){CHANNEL(r), CHANNEL(g), CHANNEL(b), CHANNEL(a)};
#undef CHANNEL
}

nf_canvas *nf_canvas_create(SDL_Renderer *renderer, nf_problems *problems)
{
    SDL_RendererInfo info;
    bool filters =
        SDL_GetRendererInfo(renderer, &info) == 0 && !(info.flags & SDL_RENDERER_SOFTWARE);
    nf_canvas *canvas = NF_NEW(nf_canvas);
    *canvas =
        (nf_canvas){.renderer = renderer, .filters = filters, .unzoomed_scale = 1, .scale = 1};
    canvas->atlas = nf_atlas_create(renderer, ATLAS_SIDE, false);
    canvas->smooth_atlas = nf_atlas_create(renderer, SMOOTH_ATLAS_SIDE, filters);
    if (!canvas->atlas || !canvas->smooth_atlas) {
        nf_fail(problems, NULL, "cannot draw: %s", SDL_GetError());
        nf_canvas_destroy(canvas);
        return NULL;
    }
    canvas->fonts = nf_fonts_open();
    if (canvas->fonts) {
        canvas->typesetter = nf_typesetter_create(canvas->fonts);
    } else {
        nf_warn(problems, NULL,
                "no font is installed, so there will be no text; install fonts-inter");
    }
    return canvas;
}

void nf_canvas_destroy(nf_canvas *canvas)
{
    if (!canvas) {
        return;
    }
    if (canvas->fonts) {
        nf_typesetter_destroy(canvas->typesetter);
        nf_fonts_close(canvas->fonts);
    }
    nf_still_layer_free(&canvas->still_layer);
    nf_atlas_destroy(canvas->atlas);
    nf_atlas_destroy(canvas->smooth_atlas);
    free(canvas);
}

void nf_canvas_reset_textures(nf_canvas *canvas)
{
    canvas->generation++;
    nf_atlas_clear(canvas->smooth_atlas);
    nf_atlas_clear(canvas->atlas);
}

float nf_canvas_fitting_scale(const nf_canvas *canvas)
{
    int w = 0;
    int h = 0;
    SDL_GetRendererOutputSize(canvas->renderer, &w, &h);
    return fmaxf(0.01F, fminf((float)w / MIN_WIDTH, (float)h / MIN_HEIGHT));
}

nf_rect nf_canvas_limit_scale(nf_canvas *canvas, float max_scale)
{
    const float scale =
        fminf(nf_canvas_fitting_scale(canvas), max_scale > 0 ? max_scale : INFINITY);
    SDL_GetRendererOutputSize(canvas->renderer, &canvas->width, &canvas->height);
    canvas->max_scale = max_scale;
    if (scale != canvas->scale) { // Nothing of the old size will be wanted again.
        canvas->scale = canvas->unzoomed_scale = scale;
        nf_canvas_reset_textures(canvas);
    }
    return (nf_rect){0, 0, (float)canvas->width / scale, (float)canvas->height / scale};
}

nf_rect nf_canvas_begin(nf_canvas *canvas, nf_color background)
{
    const nf_rect bounds = nf_canvas_limit_scale(canvas, canvas->max_scale);
    if (!canvas->skips_clear) {
        SDL_SetRenderDrawColor(canvas->renderer, background.r, background.g, background.b, 255);
        SDL_RenderClear(canvas->renderer);
    }
    canvas->skips_clear = false;
    return bounds;
}

void nf_canvas_present(nf_canvas *canvas)
{
    SDL_RenderPresent(canvas->renderer);
    canvas->frames++;
}

float nf_canvas_scale(const nf_canvas *canvas)
{
    return canvas->scale;
}

bool nf_canvas_has_gpu(const nf_canvas *canvas)
{
    return canvas->has_gpu;
}

void nf_canvas_set_has_gpu(nf_canvas *canvas, bool has_gpu)
{
    canvas->has_gpu = has_gpu;
}

void nf_canvas_skip_next_clear(nf_canvas *canvas)
{
    canvas->skips_clear = !canvas->has_gpu;
}

float nf_canvas_snap(const nf_canvas *canvas, float units)
{
    return roundf(units * canvas->scale) / canvas->scale;
}

float nf_canvas_zoom(nf_canvas *canvas, float zoom)
{
    const float saved = canvas->scale;
    canvas->scale *= zoom;
    return saved;
}

void nf_canvas_unzoom(nf_canvas *canvas, float saved)
{
    canvas->scale = saved;
}

// ---- In pixels

static int to_pixel(const nf_canvas *canvas, float units)
{
    return (int)lroundf(NF_CLAMP(units * canvas->scale, -1e6F, 1e6F));
}

SDL_Rect nf_canvas_pixels(const nf_canvas *canvas, nf_rect area)
{
    SDL_Rect r = {to_pixel(canvas, area.x), to_pixel(canvas, area.y), 0, 0};
    r.w = NF_MAX(to_pixel(canvas, area.x + area.w) - r.x, area.w > 0);
    r.h = NF_MAX(to_pixel(canvas, area.y + area.h) - r.y, area.h > 0);
    return r;
}

SDL_Point nf_canvas_size_in_pixels(const nf_canvas *canvas, nf_rect area)
{
    const SDL_Rect pixels = nf_canvas_pixels(canvas, area);
    return (SDL_Point){pixels.w, pixels.h};
}

static void fill_pixels(nf_canvas *canvas, SDL_Rect r, nf_color color)
{
    if (r.w > 0 && r.h > 0 && color.a > 0) {
        SDL_SetRenderDrawBlendMode(canvas->renderer,
                                   color.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
        SDL_SetRenderDrawColor(canvas->renderer, color.r, color.g, color.b, color.a);
        SDL_RenderFillRect(canvas->renderer, &r);
    }
}

void nf_canvas_copy(nf_canvas *canvas, SDL_Texture *texture, SDL_Rect from, SDL_FRect to,
                    nf_color color)
{
    // The software renderer allocates whenever tinting goes off or on, so there it stays on.
    const Uint8 max = canvas->filters ? 255 : 254;
    if (color.a > 0) {
        SDL_SetTextureColorMod(texture, color.r, color.g, NF_MIN(color.b, max));
        SDL_SetTextureAlphaMod(texture, NF_MIN(color.a, max));
        SDL_RenderCopyF(canvas->renderer, texture, &from, &to);
    }
}

static void copy(nf_canvas *canvas, const nf_tile *tile, SDL_Rect from, SDL_FRect to,
                 nf_color color)
{
    if (tile->area.w > 0) {
        nf_canvas_copy(canvas, tile->texture, from, to, color);
    }
}

void nf_canvas_draw_tile(nf_canvas *canvas, const nf_tile *tile, float x_px, float y_px,
                         nf_color color)
{
    SDL_FRect to = {x_px + (float)tile->left, y_px + (float)tile->top, (float)tile->area.w,
                    (float)tile->area.h};
    copy(canvas, tile, tile->area, to, color);
}

static const nf_tile *shape_tile(nf_atlas *atlas, nf_shape shape, int w, int h, int phase)
{
    const int64_t lengths = (int64_t)lroundf(shape.rim * 4) << 40 ^
                            (int64_t)lroundf(shape.radius * 4) << 20 ^ lroundf(shape.stroke * 4);
    uint64_t key = nf_hash_byte(NF_HASH_START, (uint8_t)(shape.kind * NF_PHASES + phase));
    key = nf_hash_integer(nf_hash_integer(key, (int64_t)w << 32 | h), lengths);

    const nf_tile *tile = nf_atlas_find(atlas, key);
    if (!tile) {
        uint8_t *coverage = nf_alloc((size_t)w, (size_t)h + 1);
        uint8_t *shade = nf_alloc((size_t)w, (size_t)h + 1);
        nf_shape_rasterize(shape, w, h, (float)phase / NF_PHASES, coverage, shade);
        tile = nf_atlas_add(
            atlas, key, &(nf_mask){coverage, w, h + 1, w, .shade = shape.rim > 0 ? shade : NULL});
        free(shade);
        free(coverage);
    }
    return tile;
}

// The four quarters of a disc or ring, in the corners of `r`.
static void draw_corners(nf_canvas *canvas, SDL_Rect r, int radius, int stroke, nf_color color)
{
    nf_shape round = {NF_SHAPE_BOX, (float)radius, .stroke = (float)stroke};
    const nf_tile *tile = shape_tile(canvas->atlas, round, 2 * radius, 2 * radius, 0);
    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2;
        int low = corner / 2;
        SDL_Rect from = {tile->area.x + 1 + right * radius, tile->area.y + 1 + low * radius, radius,
                         radius};
        SDL_FRect to = {(float)(r.x + right * (r.w - radius)), (float)(r.y + low * (r.h - radius)),
                        (float)radius, (float)radius};
        copy(canvas, tile, from, to, color);
    }
}

// ---- In units

void nf_canvas_shift(nf_canvas *canvas, float down)
{
    const int y = to_pixel(canvas, down);
    SDL_RenderSetViewport(canvas->renderer,
                          y > 0 ? &(SDL_Rect){0, y, canvas->width, canvas->height - y} : NULL);
}

void nf_canvas_clip(nf_canvas *canvas, const nf_rect *area)
{
    SDL_Rect r = area ? nf_canvas_pixels(canvas, *area) : (SDL_Rect){0};
    SDL_RenderSetClipRect(canvas->renderer, area ? &r : NULL);
}

void nf_canvas_fill(nf_canvas *canvas, nf_rect area, nf_color color)
{
    const SDL_Rect r = nf_canvas_pixels(canvas, area);
    if (canvas->observer && r.w >= canvas->width && r.h >= canvas->height && color.a > 0) {
        canvas->observer(canvas->observer_context, NULL, area, false);
    }
    fill_pixels(canvas, r, color);
}

void nf_canvas_panel(nf_canvas *canvas, nf_rect area, float radius, nf_color color)
{
    SDL_Rect r = nf_canvas_pixels(canvas, area);
    int c = NF_MIN(to_pixel(canvas, radius), NF_MIN(r.w, r.h) / 2);
    draw_corners(canvas, r, c, 0, color);
    fill_pixels(canvas, (SDL_Rect){r.x + c, r.y, r.w - 2 * c, c}, color);
    fill_pixels(canvas, (SDL_Rect){r.x, r.y + c, r.w, r.h - 2 * c}, color);
    fill_pixels(canvas, (SDL_Rect){r.x + c, r.y + r.h - c, r.w - 2 * c, c}, color);
}

void nf_canvas_outline(nf_canvas *canvas, nf_rect area, float radius, float stroke, nf_color color)
{
    SDL_Rect r = nf_canvas_pixels(canvas, area);
    int pen = NF_MAX(to_pixel(canvas, stroke), 1);
    int c = NF_MIN(NF_MAX(to_pixel(canvas, radius), pen), NF_MIN(r.w, r.h) / 2);
    draw_corners(canvas, r, c, pen, color);
    fill_pixels(canvas, (SDL_Rect){r.x + c, r.y, r.w - 2 * c, pen}, color);
    fill_pixels(canvas, (SDL_Rect){r.x + c, r.y + r.h - pen, r.w - 2 * c, pen}, color);
    fill_pixels(canvas, (SDL_Rect){r.x, r.y + c, pen, r.h - 2 * c}, color);
    fill_pixels(canvas, (SDL_Rect){r.x + r.w - pen, r.y + c, pen, r.h - 2 * c}, color);
}

// In bands, since without a GPU a plain fill costs far less than a blended texture.
void nf_canvas_fade(nf_canvas *canvas, nf_rect area, bool from_top, nf_color color, nf_color ground)
{
    const SDL_Rect whole = nf_canvas_pixels(canvas, area);
    const int levels =
        NF_MAX(abs(color.r - ground.r), NF_MAX(abs(color.g - ground.g), abs(color.b - ground.b)));
    const int bands = levels / FADE_STEP;
    for (int band = bands, from = 0; band > 0; band--) {
        const int until = (int)((float)whole.h * (1 - sqrtf(((float)band - 0.5F) / (float)bands)));
        const int y = from_top ? whole.y + from : whole.y + whole.h - until;
        fill_pixels(canvas, (SDL_Rect){whole.x, y, whole.w, until - from},
                    nf_color_mix(ground, color, (float)band / (float)bands));
        from = until;
    }
}

void nf_canvas_glow(nf_canvas *canvas, nf_rect area, nf_color color)
{
    const nf_tile *tile = shape_tile(canvas->smooth_atlas, (nf_shape){.kind = NF_SHAPE_GLOW},
                                     GLOW_SIDE, GLOW_SIDE, 0);
    // Cut to the screen here, which the software renderer would do with a temporary surface.
    const SDL_Rect whole = nf_canvas_pixels(canvas, area);
    SDL_Rect r;
    if (color.a <= FAINTEST_GLOW ||
        !SDL_IntersectRect(&whole, &(SDL_Rect){0, 0, canvas->width, canvas->height}, &r)) {
        return;
    }
    // One texel in from the edge, or stretching would smear the clear border into it.
    const int side = GLOW_SIDE - 2;
    SDL_Rect from = {tile->area.x + 2 + (r.x - whole.x) * side / whole.w,
                     tile->area.y + 2 + (r.y - whole.y) * side / whole.h,
                     NF_MAX(r.w * side / whole.w, 1), NF_MAX(r.h * side / whole.h, 1)};
    copy(canvas, tile, from, (SDL_FRect){(float)r.x, (float)r.y, (float)r.w, (float)r.h}, color);
}

void nf_canvas_shape(nf_canvas *canvas, nf_shape shape, nf_rect area, nf_color color)
{
    int w = NF_MAX(to_pixel(canvas, area.w), 1);
    int h = NF_MAX(to_pixel(canvas, area.h), 1);
    float x = roundf((area.x + area.w / 2) * canvas->scale - (float)w / 2);
    float y = (area.y + area.h / 2) * canvas->scale - (float)h / 2;
    shape.radius *= canvas->scale;
    shape.stroke *= canvas->scale;
    shape.rim *= canvas->scale;
    nf_atlas *atlas = canvas->filters ? canvas->smooth_atlas : canvas->atlas;
    int phase = 0;
    if (!canvas->filters) {
        float steps = roundf(y * NF_PHASES);
        y = floorf(steps / NF_PHASES);
        phase = (int)(steps - y * NF_PHASES);
        // Cache every phase now, so that none is rasterised mid-song.
        for (int other = 0; other < NF_PHASES; other++) {
            shape_tile(atlas, shape, w, h, other);
        }
    }
    nf_canvas_draw_tile(canvas, shape_tile(atlas, shape, w, h, phase), x, y, color);
}

void nf_canvas_hline(nf_canvas *canvas, nf_rect area, nf_color color)
{
    SDL_Rect r = nf_canvas_pixels(canvas, area);
    int thickness = NF_MAX(to_pixel(canvas, area.h), 1);
    float top = (area.y + area.h / 2) * canvas->scale - (float)thickness / 2;
    int row = (int)floorf(top);
    float fraction = top - (float)row;
    fill_pixels(canvas, (SDL_Rect){r.x, row, r.w, 1}, nf_faded(color, 1 - fraction));
    fill_pixels(canvas, (SDL_Rect){r.x, row + 1, r.w, thickness - 1}, color);
    fill_pixels(canvas, (SDL_Rect){r.x, row + thickness, r.w, 1}, nf_faded(color, fraction));
}
