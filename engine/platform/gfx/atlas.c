#include "platform/gfx/atlas.h"

#include "base/memory.h"

#include <string.h>

enum { SLOTS = 8192, MAX_TILES = SLOTS / 2, MAX_SHELVES = 256, SHELF_HEIGHT_STEP = 8 };

// A tile's clear border, and one texel more: filtering reads half a texel past what is drawn.
enum { MARGIN = 2 };

// A strip of the texture that is filled from the left with tiles of about one height.
typedef struct shelf {
    int y, h, used;
} shelf;

struct nf_atlas {
    SDL_Texture *texture;
    int side;
    nf_tile tiles[SLOTS]; // A hash table; the key 0 marks an empty slot.
    int tile_count;
    shelf shelves[MAX_SHELVES];
    int shelf_count, used_height;
};

nf_atlas *nf_atlas_create(SDL_Renderer *renderer, int side, bool smooth)
{
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, side, side);
    if (!texture) {
        return NULL;
    }
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    nf_atlas *atlas = NF_NEW(nf_atlas);
    atlas->texture = texture;
    atlas->side = side;
    return atlas;
}

void nf_atlas_destroy(nf_atlas *atlas)
{
    if (atlas) {
        SDL_DestroyTexture(atlas->texture);
        free(atlas);
    }
}

void nf_atlas_clear(nf_atlas *atlas)
{
    memset(atlas->tiles, 0, sizeof atlas->tiles);
    atlas->tile_count = atlas->shelf_count = atlas->used_height = 0;
}

static nf_tile *slot_for(nf_atlas *atlas, uint64_t key)
{
    size_t slot = (key ^ key >> 32) % SLOTS;
    while (atlas->tiles[slot].key && atlas->tiles[slot].key != key) {
        slot = (slot + 1) % SLOTS;
    }
    return &atlas->tiles[slot];
}

const nf_tile *nf_atlas_find(nf_atlas *atlas, uint64_t key)
{
    const nf_tile *tile = slot_for(atlas, key);
    return tile->key ? tile : NULL;
}

static bool find_room(nf_atlas *atlas, SDL_Rect *area)
{
    int height = (area->h + SHELF_HEIGHT_STEP - 1) / SHELF_HEIGHT_STEP * SHELF_HEIGHT_STEP;
    shelf *s = atlas->shelves;
    while (s < atlas->shelves + atlas->shelf_count &&
           (s->h != height || s->used + area->w > atlas->side)) {
        s++;
    }
    if (s == atlas->shelves + atlas->shelf_count) {
        if (atlas->used_height + height > atlas->side) {
            return false;
        }
        *s = (shelf){atlas->used_height, height, 0};
        atlas->shelf_count++;
        atlas->used_height += height;
    }
    area->x = s->used;
    area->y = s->y;
    s->used += area->w;
    return true;
}

// SDL draws whatever is queued before it changes a texture, so earlier uses of the area are safe.
static void upload(nf_atlas *atlas, const SDL_Rect *area, const nf_mask *mask)
{
    Uint32 *texels = nf_alloc((size_t)area->w * (size_t)area->h, sizeof *texels);
    for (int y = -MARGIN; y < mask->h + MARGIN; y++) {
        for (int x = -MARGIN; x < mask->w + MARGIN; x++) {
            bool inside = x >= 0 && x < mask->w && y >= 0 && y < mask->h;
            const int at = y * mask->pitch + x;
            const Uint32 alpha = inside ? mask->coverage[at] : 0;
            Uint32 grey = 255;
            if (mask->shade) {
                grey = inside ? mask->shade[at] : 0;
            }
            texels[(y + MARGIN) * area->w + x + MARGIN] = alpha << 24 | grey * 0x010101;
        }
    }
    SDL_UpdateTexture(atlas->texture, area, texels, area->w * (int)sizeof *texels);
    free(texels);
}

const nf_tile *nf_atlas_add(nf_atlas *atlas, uint64_t key, const nf_mask *mask)
{
    SDL_Rect area = {0, 0, mask->w + 2 * MARGIN, mask->h + 2 * MARGIN};
    bool drawable = mask->w > 0 && mask->h > 0 && area.w <= atlas->side && area.h <= atlas->side;
    if (atlas->tile_count == MAX_TILES || (drawable && !find_room(atlas, &area))) {
        nf_atlas_clear(atlas);
        drawable = drawable && find_room(atlas, &area);
    }
    if (drawable) {
        upload(atlas, &area, mask);
    }
    nf_tile *tile = slot_for(atlas, key);
    SDL_Rect bordered = {area.x + MARGIN - 1, area.y + MARGIN - 1, mask->w + 2, mask->h + 2};
    *tile = (nf_tile){key, atlas->texture, drawable ? bordered : (SDL_Rect){0}, mask->left - 1,
                      mask->top - 1};
    atlas->tile_count++;
    return tile;
}
