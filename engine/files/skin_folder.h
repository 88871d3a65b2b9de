// Finds, reads and installs skins: the bundled ones, those in skins/ in the player's folder, and
// any other folder or .osk by its path. The caller frees every path and string returned.
#pragma once
#include "base/progress.h"
#include "files/asset_paths.h"
#include "formats/skin/read.h"
#include "os/scratch_folder.h"

#define NF_DEFAULT_SKIN "bars"

void nf_skin_list(nf_strings *out);

typedef struct nf_skin_folder {
    char *path; // Resolved.
    char *file; // Its skin.json or skin.ini.
    char *id;   // Tells it from every other skin, and will do as a file's name.
    bool is_bundled, is_osu;
    nf_scratch_folder *scratch; // Where an .osk is unpacked until this is freed; else NULL.
} nf_skin_folder;

// A bundled skin's name comes before one of the player's. Free `out` whatever the result.
bool nf_skin_folder_find(const char *name, nf_skin_folder *out, nf_problems *problems);
void nf_skin_folder_free(nf_skin_folder *folder);

// Reads the skin's JSON. An osu! skin is translated to it, which opens its pictures.
bool nf_skin_folder_read(const nf_skin_folder *folder, nf_picture_opener *open_picture,
                         void *context, nf_text *json, nf_problems *problems);
// NULL if the name leads out of the folder, by any way. There need be no such file.
char *nf_skin_folder_resolve(const nf_skin_folder *folder, const char *name);
// Finds a picture or a sound as a chart would. `assets` is for a file in the skin's folder, and one
// outside that counts as missing.
char *nf_skin_folder_find_media(const nf_skin_folder *folder, nf_asset_paths *assets,
                                const char *name, nf_media media);

// Returns the name to store in the settings, or NULL on failure. An .osk is unpacked among the
// player's skins, and a folder is used where it is.
char *nf_skin_install(const char *path, nf_progress *progress, nf_problems *problems);
// If `name` is the path of a folder elsewhere, adds it to nf_skin_list for good.
void nf_skin_keep_listed(const char *name, nf_problems *problems);
void nf_skin_uninstall(const char *name); // Deletes what an .osk was unpacked to.
