// A loaded skin: its sprites and layout. Every function that takes a skin accepts NULL as the
// fallback shapes with no dancer.
#pragma once
#include "formats/skin/read.h"
#include "platform/gfx/sprite_sheet.h"

typedef struct nf_skin nf_skin;

// Loads a skin on top of the default one, with the player's arrangement of it. NULL on failure.
// Either way, the files that it tried to read are added to `files`, unless that is NULL or they are
// bundled.
nf_skin *nf_skin_load(const char *name, nf_strings *files, nf_problems *problems);
// Accepts NULL. Once drawn, it must be destroyed before its canvas.
void nf_skin_destroy(nf_skin *skin);

const nf_skin_spec *nf_skin_spec_of(const nf_skin *skin);
const nf_arrangement *nf_skin_arrangement(const nf_skin *skin);
const nf_skin_variant *nf_skin_variant_for(const nf_skin *skin, int keys);
// These return NULL if the skin has neither that sprite nor a fallback for it.
const nf_sprite *nf_skin_part(const nf_skin *skin, nf_part part, int keys, int lane);
const nf_sprite *nf_skin_grade(const nf_skin *skin, const char *name);

// These two need a skin.
const char *nf_skin_id(const nf_skin *skin); // That of its nf_skin_folder.
void nf_skin_set_arrangement(nf_skin *skin, const nf_arrangement *arrangement);

// Song time in seconds and in beats, since an animation may use either.
typedef struct nf_anim_time {
    double seconds, beat;
} nf_anim_time;

nf_anim_time nf_anim_time_at(const nf_chart *chart, int64_t us);
nf_anim_time nf_anim_time_between(const nf_chart *chart, int64_t from_us, int64_t until_us);
// 1 is once through its frames.
double nf_sprite_loops(const nf_sprite *sprite, nf_anim_time elapsed);

typedef struct nf_sprite_image {
    nf_sheet *sheet;
    nf_sprite_region region;
    nf_margins margins;
} nf_sprite_image;

int nf_sprite_frame_index(const nf_sprite *sprite, double loops);
nf_sprite_image nf_skin_image(const nf_skin *skin, const nf_sprite *sprite, int frame);
// Cuts the clear margins off an image that is not rotated, and off the area that it was to fill.
// False if nothing is left.
bool nf_sprite_image_trim(nf_sprite_image *image, nf_rect *area);
