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
// The name by which to load such a skin. It is an absolute path, so that a folder called "arrows"
// is not taken for the bundled skin. The caller frees it.
char *nf_skin_name_for(const char *path);
