// Translates an osu! skin's stage for one number of keys: its columns, lines, colours and art.
#pragma once
#include "formats/osu_skin/sprite.h"

#define NF_OSU_COLUMN_WIDTH 30.0

// Its sizes are in osu!'s stage units.
typedef struct nf_osu_stage {
    nf_osu_textures *textures;
    const nf_ini_section *section;
    int keys;
    bool is_modern;
    double widths[NF_MAX_KEYS];
    double lane_width; // Their mean, by which skin.json measures heights.
    double note_width; // What a note's height is in proportion to.
    double hit_position;
} nf_osu_stage;

nf_osu_stage nf_osu_stage_for(nf_osu_textures *textures, int keys); // Borrows `textures`.
// The texture that `key` names, else the one called `fallback`, else NULL.
const nf_osu_texture *nf_osu_stage_texture(const nf_osu_stage *s, const char *key,
                                           const char *fallback);
double nf_osu_stage_width(const nf_osu_stage *s, const char *key, int lane, double fallback);
double nf_osu_stage_units(const nf_osu_texture *texture, int pixels);

void nf_osu_write_stage(nf_json_writer *out, const nf_osu_stage *s); // Into the open object.
