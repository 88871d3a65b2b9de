// Tells a skin from a song. Both come as folders and archives of pictures and JSON.
#pragma once
#include "base/basics.h"

#define NF_SKIN_FILE "skin.json"
#define NF_OSU_SKIN_FILE "skin.ini"

bool nf_is_osk(const char *path); // An osu! skin's archive, by its extension.
// A skin.json or skin.ini, but not the chart of a song called "skin".
bool nf_is_skin_file(const char *path);
// Whether something handed to the game is a skin: an .osk, such a file, or a folder of one.
bool nf_is_skin(const char *path);
// What to load such a skin by. It is absolute, or a folder called "arrows" would be the bundled
// one. The caller frees it.
char *nf_skin_name_for(const char *path);
