// A sprite made of one of an osu! skin's textures, and how skin.json has it.
#pragma once
#include "formats/osu_skin/textures.h"
#include "formats/text/json_writer.h"

// osu! measures its stage on a screen 480 high, and its pictures on one 768 high. Ours is 720.
#define NF_OSU_SCREEN_HEIGHT 480.0
#define NF_OSU_STAGE_SCALE (720 / NF_OSU_SCREEN_HEIGHT)
#define NF_OSU_PICTURE_SCALE (720 / 768.0)

// With no texture, there is no sprite. A size of 0 is not written.
typedef struct nf_osu_sprite {
    const nf_osu_texture *texture;
    double width, height, y, scale;
    double seconds; // The least that its frames take.
    double fps;     // 0 for 60.
    int rows;       // To keep only the top of the picture.
    bool is_still, is_flipped, is_upright, is_stretched, glows;
} nf_osu_sprite;

// At `zoom` times the size that osu! gives a picture. Accepts NULL.
nf_osu_sprite nf_osu_sprite_scaled(const nf_osu_texture *texture, double zoom);
void nf_osu_write_sprite(nf_json_writer *out, const char *key, nf_osu_sprite sprite);
void nf_osu_write_number(nf_json_writer *out, const char *key, double value, double low,
                         double high);
