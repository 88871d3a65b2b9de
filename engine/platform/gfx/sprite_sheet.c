#include "platform/gfx/sprite_sheet.h"

#include "base/hash.h"
#include "platform/gfx/canvas_internal.h"
#include "platform/gfx/image.h"
#include "platform/gfx/outline.h"
#include "platform/gfx/patches.h"
#include "platform/gfx/resample.h"

enum { MAX_SIDE = 4000, MAX_CACHE_BYTES = 96 << 20, MAX_CACHE_ENTRIES = 2048 };

typedef struct cached_sprite {
    uint64_t key;
    SDL_Texture *texture; // NULL if it is all clear.
    SDL_Rect area;        // Relative to the target's top left corner.
    nf_patches patches;   // Of the texture, if it is drawn on whole pixels.
} cached_sprite;

struct nf_sheet {
    SDL_Surface *surface;
    NF_ARRAY(cached_sprite) cache; // In order of key.
    size_t bytes;
    unsigned generation; // The canvas's, when they were made.
};

nf_sheet *nf_sheet_load(const char *path, nf_problems *problems)
{
    SDL_Surface *surface = nf_image_read_rgba(path, problems);
    nf_sheet *sheet = surface ? NF_NEW(nf_sheet) : NULL;
    if (sheet) {
        sheet->surface = surface;
    }
    return sheet;
}

static void clear_cache(nf_sheet *sheet)
{
    NF_EACH (cached_sprite, each, sheet->cache) {
        if (each->texture) {
            SDL_DestroyTexture(each->texture);
        }
        free(each->patches.items);
    }
    sheet->cache.count = sheet->bytes = 0;
}

void nf_sheet_destroy(nf_sheet *sheet)
{
    clear_cache(sheet);
    SDL_FreeSurface(sheet->surface);
    free(sheet->cache.items);
    free(sheet);
}

nf_pixels nf_sheet_pixels(const nf_sheet *sheet)
{
    const SDL_Surface *surface = sheet->surface;
    return (nf_pixels){surface->pixels, surface->w, surface->h, (size_t)surface->pitch};
}

static int by_key(const void *a, const void *b)
{
    return NF_COMPARE(((const cached_sprite *)a)->key, ((const cached_sprite *)b)->key);
}

static uint64_t key_of(nf_sprite_region region, nf_resample_target target)
{
    const int64_t fields[] = {region.x,
                              region.y,
                              region.w,
                              region.h,
                              llround(region.offset.x * 100),
                              llround(region.offset.y * 100),
                              region.flips_x + 2 * region.flips_y + 4 * target.is_seamless +
                                  8 * region.glows + 16 * target.is_aligned +
                                  32 * region.is_outlined + 64 * region.is_still,
                              lroundf(region.degrees * 10),
                              target.w,
                              target.h,
                              lroundf(target.y_offset * NF_PHASES)};
    uint64_t key = NF_HASH_START;
    for (size_t i = 0; i < NF_COUNT(fields); i++) {
        key = nf_hash_integer(key, fields[i]);
    }
    return key;
}

// Filtering costs a processor more than keeping each sprite at several phases does.
static bool filters_sprites(const nf_canvas *canvas)
{
    return canvas->filters && canvas->has_gpu;
}

static cached_sprite render_sprite(nf_canvas *canvas, const nf_sheet *sheet,
                                   nf_sprite_region region, nf_resample_target target)
{
    cached_sprite made = {.key = key_of(region, target)};
    canvas->uploads++;
    uint32_t *argb = nf_resample_sprite(nf_sheet_pixels(sheet), region, target, &made.area);
    if (argb && region.is_outlined) {
        argb = nf_outline_sprite(argb, &made.area, nf_outline_radius(canvas->scale));
    }
    if (argb && target.is_aligned) {
        made.patches = nf_patches_cut(argb, made.area.w, made.area.h, region.glows);
    }
    if (argb) {
        made.texture = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888,
                                         SDL_TEXTUREACCESS_STATIC, made.area.w, made.area.h);
    }
    if (made.texture) {
        SDL_UpdateTexture(made.texture, NULL, argb, made.area.w * (int)sizeof *argb);
        SDL_SetTextureBlendMode(made.texture,
                                region.glows ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(made.texture, filters_sprites(canvas) && !target.is_aligned
                                                  ? SDL_ScaleModeLinear
                                                  : SDL_ScaleModeNearest);
    }
    free(argb);
    return made;
}

static const cached_sprite *find_cached(const nf_canvas *canvas, nf_sheet *sheet,
                                        nf_sprite_region region, nf_resample_target target)
{
    if (sheet->generation != canvas->generation || sheet->bytes > MAX_CACHE_BYTES ||
        sheet->cache.count > MAX_CACHE_ENTRIES) {
        clear_cache(sheet);
        sheet->generation = canvas->generation;
    }
    const cached_sprite wanted = {.key = key_of(region, target)};
    const size_t rank = NF_UPPER_BOUND(sheet->cache, &wanted, by_key);
    return rank > 0 && sheet->cache.items[rank - 1].key == wanted.key
               ? &sheet->cache.items[rank - 1]
               : NULL;
}

static cached_sprite get_sprite(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region region,
                                nf_resample_target target)
{
    const cached_sprite *found = find_cached(canvas, sheet, region, target);
    if (found) {
        return *found;
    }
    const cached_sprite made = render_sprite(canvas, sheet, region, target);
    sheet->bytes += (size_t)made.area.w * (size_t)made.area.h * 4;
    NF_PUSH(sheet->cache, made);
    NF_SORT(sheet->cache, by_key);
    return made;
}

// The first use of one phase caches them all, so that none is resampled mid-song.
static cached_sprite get_phased_sprite(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region region,
                                       nf_resample_target target)
{
    const cached_sprite *found = find_cached(canvas, sheet, region, target);
    if (found) {
        return *found;
    }
    nf_resample_target other = target;
    for (int phase = 0; phase < NF_PHASES; phase++) {
        other.y_offset = (float)phase / NF_PHASES;
        get_sprite(canvas, sheet, region, other);
    }
    return get_sprite(canvas, sheet, region, target);
}

static int side_in_pixels(const nf_canvas *canvas, float units)
{
    return (int)lroundf(NF_CLAMP(units * canvas->scale, 1, MAX_SIDE));
}

// Copies as much of `part` as is within `clip`, with the texture's corner at `at`.
static void copy_part(nf_canvas *canvas, SDL_Texture *texture, SDL_Rect part, SDL_FPoint at,
                      SDL_Rect clip, const nf_color *tint)
{
    clip.x -= (int)lroundf(at.x);
    clip.y -= (int)lroundf(at.y);
    SDL_Rect from;
    if (!SDL_IntersectRect(&part, &clip, &from)) {
        return;
    }
    const SDL_FRect to = {at.x + (float)from.x, at.y + (float)from.y, (float)from.w, (float)from.h};
    if (tint) {
        nf_canvas_copy(canvas, texture, from, to, *tint);
    } else {
        SDL_RenderCopyF(canvas->renderer, texture, &from, &to);
    }
}

void nf_canvas_sprite_within(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region region,
                             nf_rect area, const nf_color *tint, nf_rect within)
{
    nf_resample_target target = {.w = side_in_pixels(canvas, area.w),
                                 .h = side_in_pixels(canvas, area.h),
                                 .is_seamless = region.has_hard_edges && region.degrees == 0,
                                 .is_aligned = !tint || region.is_still};
    const float x = roundf((area.x + area.w / 2) * canvas->scale - (float)target.w / 2);
    float y = (area.y + area.h / 2) * canvas->scale - (float)target.h / 2;
    const bool is_phased = !target.is_aligned && !filters_sprites(canvas);
    if (target.is_aligned) {
        y = roundf(y);
    } else if (is_phased) {
        y = roundf(y * NF_PHASES) / NF_PHASES;
        target.y_offset = y - floorf(y);
        y = floorf(y);
    }
    const cached_sprite shown =
        (is_phased ? get_phased_sprite : get_sprite)(canvas, sheet, region, target);
    const SDL_FPoint at = {x + (float)shown.area.x, y + (float)shown.area.y};
    const SDL_Rect clip = nf_canvas_pixels(canvas, within);
    if (shown.texture && !target.is_aligned) {
        copy_part(canvas, shown.texture, (SDL_Rect){0, 0, shown.area.w, shown.area.h}, at, clip,
                  tint);
    }
    for (size_t i = 0; shown.texture && i < shown.patches.count; i++) {
        copy_part(canvas, shown.texture, shown.patches.items[i], at, clip, tint);
    }
}

void nf_canvas_sprite(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region region, nf_rect area,
                      const nf_color *tint)
{
    nf_canvas_sprite_within(canvas, sheet, region, area, tint, NF_EVERYWHERE);
}

void nf_canvas_tiled_sprite(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region region,
                            nf_rect area, float pitch, double origin_y, nf_color tint)
{
    const int w = side_in_pixels(canvas, area.w);
    // A very short tile is made taller instead of being copied hundreds of times.
    const int h = pitch > 0 ? NF_MAX(side_in_pixels(canvas, pitch), 16) : NF_MIN(region.h, 256);
    const cached_sprite tile =
        get_sprite(canvas, sheet, region, (nf_resample_target){w, h, .is_seamless = true});
    const SDL_Rect whole = nf_canvas_pixels(canvas, area);
    const float x = roundf((area.x + area.w / 2) * canvas->scale - (float)w / 2);
    const int top = NF_MAX(whole.y, 0);
    const int bottom = NF_MIN(whole.y + whole.h, canvas->height);
    if (tile.texture && pitch <= 0 && bottom > top) {
        const SDL_Rect from = {0, (top - whole.y) * h / whole.h, w,
                               NF_MAX((bottom - top) * h / whole.h, 1)};
        nf_canvas_copy(canvas, tile.texture, from,
                       (SDL_FRect){x, (float)top, (float)w, (float)(bottom - top)}, tint);
    }
    const double origin = round(origin_y * canvas->scale);
    // One that is drawn once has nothing before its start.
    const int first = region.is_once && !region.flips_y ? (int)NF_CLAMP(origin, top, bottom) : top;
    const int last = region.is_once && region.flips_y ? (int)NF_CLAMP(origin, top, bottom) : bottom;
    int into = ((int)fmod(first - origin, h) + h) % h;
    for (int y = first; tile.texture && pitch > 0 && y < last; y += h - into, into = 0) {
        const int rows = NF_MIN(h - into, last - y);
        const bool past_end = region.is_once && (region.flips_y ? y < origin - h : y >= origin + h);
        const SDL_Rect last_row = {0, region.flips_y ? 0 : h - 1, w, 1};
        nf_canvas_copy(canvas, tile.texture, past_end ? last_row : (SDL_Rect){0, into, w, rows},
                       (SDL_FRect){x, (float)y, (float)w, (float)rows}, tint);
    }
}
