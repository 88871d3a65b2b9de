// Keeps the player's arrangement of each skin, as a file in arrangements/ in their folder.
#pragma once
#include "formats/skin/arrangement.h"

// `id` is that of an nf_skin_folder. With no file it is zeroed; likewise, with a warning, if the
// file cannot be read.
nf_arrangement nf_arrangement_load(const char *id, nf_problems *problems);
// A file there that cannot be read, such as a newer release's, is kept under another name.
bool nf_arrangement_save(const char *id, const nf_arrangement *arrangement, nf_problems *problems);
