// A texture atlas of masks (glyphs and shapes), made on first use at the exact size they are shown
// at, and tinted as they are drawn. When it fills up, it is cleared.
#pragma once
#include "base/basics.h"

#include <SDL.h>

// Coverage from 0 to 255, and where its corner goes relative to the point that it is drawn at.
typedef struct nf_mask {
    const uint8_t *coverage;
    int w, h, pitch;
    int left, top;
    const uint8_t *shade; // How much of the tint each texel takes, likewise. NULL for all of it.
} nf_mask;

// A mask in the atlas, with a clear border of one texel so that it can be drawn between pixels.
typedef struct nf_tile {
    uint64_t key;
    SDL_Texture *texture;
    SDL_Rect area; // Empty if there is nothing to draw.
    int left, top;
} nf_tile;

typedef struct nf_atlas nf_atlas;

// `side` is at most 2048. NULL on failure.
nf_atlas *nf_atlas_create(SDL_Renderer *renderer, int side, bool smooth);
void nf_atlas_destroy(nf_atlas *atlas); // Accepts NULL.
void nf_atlas_clear(nf_atlas *atlas);

// A tile is valid until the next one is added.
const nf_tile *nf_atlas_find(nf_atlas *atlas, uint64_t key);
const nf_tile *nf_atlas_add(nf_atlas *atlas, uint64_t key, const nf_mask *mask);
