// Converts an osu! skin's lane layout to our sprites. osu! measures its stage on a screen 480 high,
// and its pictures on one 768 high. A note there is on time when its bottom edge is at HitPosition,
// and here when its centre is on the judge line, so everything else is placed from where that
// centre would be.
#pragma once
#include "formats/osu_skin/textures.h"

#define NF_OSU_PICTURE_SCREEN_HEIGHT 768.0

// The lanes for one number of keys.
typedef struct nf_osu_stage {
    nf_osu_textures *textures;
    const nf_ini_section *section;
    int keys;
    bool is_modern;
    double lane_width; // Our lanes are all alike, and stand for the median column.
    double note_width; // What a note's height is in proportion to.
} nf_osu_stage;

// With no texture, the lane has none of this part. A size of 0 is not written.
typedef struct nf_osu_sprite {
    const nf_osu_texture *texture;
    double width, height, y, scale, seconds;
    int rows; // To keep only the top of the picture.
    bool is_still, is_flipped, is_upright, is_stretched, glows;
} nf_osu_sprite;

typedef struct nf_osu_part {
    const char *key; // As skin.json has it.
    nf_osu_sprite (*of)(const nf_osu_stage *s, int lane);
} nf_osu_part;

extern const nf_osu_part nf_osu_parts[]; // It ends with a NULL key.

nf_osu_stage nf_osu_stage_for(nf_osu_textures *textures, int keys); // Borrows `gallery`.
bool nf_osu_stage_is_round(const nf_osu_stage *s);
