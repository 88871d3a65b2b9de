// Saves a sprite sheet's stabilising frame offsets in one of the player's skins.
#pragma once
#include "files/skin_folder.h"

// Returns how many sprites were given offsets; or 0 after an error, with the skin as it was.
int nf_skin_save_offsets(const nf_skin_folder *skin, const char *sheet_path,
                         const nf_sprite_sheet *sheet, const nf_steady_rows *rows,
                         nf_problems *problems);
