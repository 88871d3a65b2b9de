// Translates an osu! skin's HUD: its grades, number fonts and life bar, and where they go.
#pragma once
#include "formats/osu_skin/sprite.h"

// Each writes members of the object that is open.
void nf_osu_write_grades(nf_json_writer *out, nf_osu_textures *textures);
void nf_osu_write_layout(nf_json_writer *out,
                         const nf_ini_section *mania);                 // For one number of keys.
void nf_osu_write_hud(nf_json_writer *out, nf_osu_textures *textures); // What every number shares.
