// Finds the textures of an osu! skin. A name stands for NAME-0, NAME-1 and so on, or else NAME,
// each of which may come at double size as @2x. Each name is looked up, and reported, only once.
#pragma once
#include "formats/osu_skin/ini.h"
#include "formats/osu_skin/translate.h"

typedef struct nf_osu_texture {
    char *name;
    nf_strings frames;
    int w, h;           // Of the first frame.
    nf_margins margins; // Likewise.
    double density;     // 2 for @2x, else 1.
    bool was_reported;
    struct nf_osu_texture *next;
} nf_osu_texture;

typedef struct nf_osu_textures {
    const nf_osu_skin_import *import;
    nf_source source;
    nf_skin_ini ini;
    nf_osu_texture *known; // A list, so that none moves when another is added.
} nf_osu_textures;

nf_osu_textures nf_osu_textures_open(const nf_osu_skin_import *import);
void nf_osu_textures_close(nf_osu_textures *textures);

// `named` is a value in `textures->ini`, or NULL. If it is missing, that is a warning and
// `fallback` is tried. NULL if there is neither.
const nf_osu_texture *nf_osu_textures_find(nf_osu_textures *textures, const char *named,
                                           const char *fallback);
// For one that skin.ini does not name outright, and so may well be missing.
const nf_osu_texture *nf_osu_textures_find_optional(nf_osu_textures *textures, const char *name);
// Whether no texture has been found, and none reported as missing or unusable.
bool nf_osu_textures_is_empty(const nf_osu_textures *textures);

// Skins switch a part off with a clear picture of one pixel.
static inline bool nf_osu_texture_is_visible(const nf_osu_texture *texture)
{
    return texture && texture->w * texture->h > texture->density * texture->density;
}
