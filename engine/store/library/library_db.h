// library.db: the player's song folders, and their preferences (store/library/preferences.h). They
// cannot be rebuilt from the songs, so they are kept apart from the index.
#pragma once
#include "base/progress.h"
#include "store/player_db/player_db.h"

nf_player_db nf_library_db(const char *home); // Borrows `home`.

typedef enum nf_root_kind { NF_ROOT_BUNDLED, NF_ROOT_IN_PLACE, NF_ROOT_UNPACKED } nf_root_kind;

// A folder, or one chart file, that the library covers.
typedef struct nf_root {
    char *path; // Absolute.
    nf_root_kind kind;
} nf_root;

typedef NF_ARRAY(nf_root) nf_roots;

// The bundled charts come first. False if the list may be incomplete.
bool nf_library_db_roots(const nf_player_db *db, nf_roots *out, nf_problems *problems);
void nf_roots_free(nf_roots *roots);

// Adds folders and charts in place, and unpacks archives. Returns, for each path, where its songs
// now are, or NULL if it was not added. The caller frees the list.
nf_strings nf_library_db_add(const nf_player_db *db, char *const *paths, size_t count,
                             const atomic_bool *cancelled, nf_problems *problems);
// `path` is a root, or the archive that one came from. No file is deleted.
bool nf_library_db_remove(const nf_player_db *db, const char *path, nf_problems *problems);
