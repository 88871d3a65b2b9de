// Skins on disk: the bundled ones, those in skins/ in the player's folder, and any other folder by
// its path. The caller frees every path and string returned.
#pragma once
#include "base/problems.h"

#define NF_DEFAULT_SKIN "bars"

void nf_skin_list(nf_strings *out);

typedef struct nf_skin_folder {
    char *path; // Resolved.
    char *file; // The one in it that describes the skin.
    bool is_bundled;
} nf_skin_folder;

// A bundled skin's name comes before one of the player's. Free `out` whatever the result.
bool nf_skin_folder_find(const char *name, nf_skin_folder *out, nf_problems *problems);
void nf_skin_folder_free(nf_skin_folder *folder);

bool nf_skin_folder_read(const nf_skin_folder *folder, nf_text *json, nf_problems *problems);
// NULL if the name leads out of the folder, by any way. There need be no such file.
char *nf_skin_folder_reach(const nf_skin_folder *folder, const char *name);
