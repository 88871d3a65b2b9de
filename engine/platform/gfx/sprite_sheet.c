#include "platform/gfx/sprite_sheet.h"

#include "base/hash.h"
#include "platform/gfx/canvas_internal.h"
#include "platform/gfx/image.h"
#include "platform/gfx/resample.h"

enum { MAX_SIDE = 2048, MAX_KEPT_BYTES = 96 << 20, MAX_KEPT = 2048 };

typedef struct print {
    uint64_t key;
    SDL_Texture *texture; // NULL if it is all clear.
    SDL_Rect area;        // From the corner of the place that it was made for.
} print;

struct nf_sheet {
    SDL_Surface *surface;
    NF_ARRAY(print) prints; // In order of key.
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

static void forget_prints(nf_sheet *sheet)
{
    NF_EACH (print, each, sheet->prints) {
        if (each->texture) {
            SDL_DestroyTexture(each->texture);
        }
    }
    sheet->prints.count = sheet->bytes = 0;
}

void nf_sheet_destroy(nf_sheet *sheet)
{
    forget_prints(sheet);
    SDL_FreeSurface(sheet->surface);
    free(sheet->prints.items);
    free(sheet);
}

nf_pixels nf_sheet_pixels(const nf_sheet *sheet)
{
    const SDL_Surface *surface = sheet->surface;
    return (nf_pixels){surface->pixels, surface->w, surface->h, (size_t)surface->pitch};
}

static int by_key(const void *a, const void *b)
{
    return NF_COMPARE(((const print *)a)->key, ((const print *)b)->key);
}

static uint64_t key_of(nf_sprite_region cut, nf_resample_target fitting)
{
    const int64_t options[] = {cut.x,
                               cut.y,
                               cut.w,
                               cut.h,
                               llround(cut.offset.x * 100),
                               llround(cut.offset.y * 100),
                               cut.flips_x + 2 * cut.flips_y + 4 * fitting.is_seamless +
                                   8 * cut.glows + 16 * fitting.is_aligned,
                               lroundf(cut.degrees * 10),
                               fitting.w,
                               fitting.h,
                               lroundf(fitting.lowered * NF_PHASES)};
    uint64_t key = NF_HASH_START;
    for (size_t i = 0; i < NF_COUNT(options); i++) {
        key = nf_hash_integer(key, options[i]);
    }
    return key;
}

static print make_print(nf_canvas *canvas, const nf_sheet *sheet, nf_sprite_region cut,
                        nf_resample_target fitting)
{
    print made = {key_of(cut, fitting), NULL, {0}};
    uint32_t *argb = nf_resample(nf_sheet_pixels(sheet), cut, fitting, &made.area);
    if (argb) {
        made.texture = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888,
                                         SDL_TEXTUREACCESS_STATIC, made.area.w, made.area.h);
    }
    if (made.texture) {
        SDL_UpdateTexture(made.texture, NULL, argb, made.area.w * (int)sizeof *argb);
        SDL_SetTextureBlendMode(made.texture, cut.glows ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(made.texture, canvas->filters && !fitting.is_aligned
                                                  ? SDL_ScaleModeLinear
                                                  : SDL_ScaleModeNearest);
    }
    free(argb);
    return made;
}

static const print *find_print(const nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region cut,
                               nf_resample_target fitting)
{
    if (sheet->generation != canvas->generation || sheet->bytes > MAX_KEPT_BYTES ||
        sheet->prints.count > MAX_KEPT) {
        forget_prints(sheet);
        sheet->generation = canvas->generation;
    }
    const print wanted = {.key = key_of(cut, fitting)};
    const size_t rank = NF_UPPER_BOUND(sheet->prints, &wanted, by_key);
    return rank > 0 && sheet->prints.items[rank - 1].key == wanted.key
               ? &sheet->prints.items[rank - 1]
               : NULL;
}

static print print_of(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region cut,
                      nf_resample_target fitting)
{
    const print *found = find_print(canvas, sheet, cut, fitting);
    if (found) {
        return *found;
    }
    const print made = make_print(canvas, sheet, cut, fitting);
    sheet->bytes += (size_t)made.area.w * (size_t)made.area.h * 4;
    NF_PUSH(sheet->prints, made);
    NF_SORT(sheet->prints, by_key);
    return made;
}

// The first use of one phase makes them all, or another would turn up mid-song.
static print phased_print_of(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region cut,
                             nf_resample_target fitting)
{
    const print *found = find_print(canvas, sheet, cut, fitting);
    if (found) {
        return *found;
    }
    nf_resample_target other = fitting;
    for (int phase = 0; phase < NF_PHASES; phase++) {
        other.lowered = (float)phase / NF_PHASES;
        print_of(canvas, sheet, cut, other);
    }
    return print_of(canvas, sheet, cut, fitting);
}

static int side_in_pixels(const nf_canvas *canvas, float units)
{
    return (int)lroundf(NF_CLAMP(units * canvas->scale, 1, MAX_SIDE));
}

void nf_canvas_sprite(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region cut, nf_rect area,
                      const nf_color *tint)
{
    nf_resample_target fitting = {.w = side_in_pixels(canvas, area.w),
                                  .h = side_in_pixels(canvas, area.h),
                                  .is_aligned = !tint};
    const float x = roundf((area.x + area.w / 2) * canvas->scale - (float)fitting.w / 2);
    float y = (area.y + area.h / 2) * canvas->scale - (float)fitting.h / 2;
    const bool is_phased = tint && !canvas->filters;
    if (!tint) {
        y = roundf(y);
    } else if (is_phased) {
        y = roundf(y * NF_PHASES) / NF_PHASES;
        fitting.lowered = y - floorf(y);
        y = floorf(y);
    }
    const print shown = (is_phased ? phased_print_of : print_of)(canvas, sheet, cut, fitting);
    const SDL_FRect to = {x + (float)shown.area.x, y + (float)shown.area.y, (float)shown.area.w,
                          (float)shown.area.h};
    if (shown.texture && tint) {
        nf_canvas_copy(canvas, shown.texture, (SDL_Rect){0, 0, shown.area.w, shown.area.h}, to,
                       *tint);
    } else if (shown.texture) {
        SDL_RenderCopyF(canvas->renderer, shown.texture, NULL, &to);
    }
}

void nf_canvas_tiled_sprite(nf_canvas *canvas, nf_sheet *sheet, nf_sprite_region cut, nf_rect area,
                            float pitch, double origin_y, nf_color tint)
{
    const int w = side_in_pixels(canvas, area.w);
    // A very short tile is made taller instead of being copied hundreds of times.
    const int h = pitch > 0 ? NF_MAX(side_in_pixels(canvas, pitch), 16) : NF_MIN(cut.h, 256);
    const print tile =
        print_of(canvas, sheet, cut, (nf_resample_target){w, h, .is_seamless = true});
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
    int into = ((int)fmod(top - origin, h) + h) % h;
    for (int y = top; tile.texture && pitch > 0 && y < bottom; y += h - into, into = 0) {
        const int rows = NF_MIN(h - into, bottom - y);
        const bool is_spent = cut.is_once && (cut.flips_y ? y < origin - h : y >= origin + h);
        const SDL_Rect last_row = {0, cut.flips_y ? 0 : h - 1, w, 1};
        nf_canvas_copy(canvas, tile.texture, is_spent ? last_row : (SDL_Rect){0, into, w, rows},
                       (SDL_FRect){x, (float)y, (float)w, (float)rows}, tint);
    }
}
