// library.db: the player's song folders, favourites and offsets. They cannot be rebuilt from the
// songs, so they are kept apart from the index, with library-copy.db as a spare.
#pragma once
#include "base/progress.h"
#include "store/database.h"

typedef struct nf_library_db nf_library_db;

nf_library_db *nf_library_db_open(const char *home, nf_problems *problems);
void nf_library_db_close(nf_library_db *library_db);

typedef enum nf_root_kind { NF_ROOT_BUNDLED, NF_ROOT_IN_PLACE, NF_ROOT_UNPACKED } nf_root_kind;

// A folder, or one chart file, that the library covers.
typedef struct nf_root {
    char *path; // Absolute.
    nf_root_kind kind;
} nf_root;

typedef NF_ARRAY(nf_root) nf_roots;

// The bundled charts come first. False if the list may be incomplete.
bool nf_library_db_roots(nf_library_db *library_db, nf_roots *out, nf_problems *problems);
void nf_roots_free(nf_roots *roots);

// Adds a folder or a chart in place, or unpacks an archive. Returns where the songs now
// are, which the caller frees; NULL on failure.
char *nf_library_db_add(nf_library_db *library_db, const char *path, const atomic_bool *cancelled,
                        nf_problems *problems);
// `path` is a root, or the archive that one came from. No file is deleted.
bool nf_library_db_remove(nf_library_db *library_db, const char *path, nf_problems *problems);

// Named values, such as the state of song select. Getting gives "" for one that was never set, and
// the caller frees it.
char *nf_library_db_get_value(nf_library_db *library_db, const char *name);
void nf_library_db_set_value(nf_library_db *library_db, const char *name, const char *value,
                             nf_problems *problems);

// Songs and packs are named by the keys of store/library/song_keys.h.
void nf_library_db_favourites(nf_library_db *library_db, nf_strings *out); // Sorted.
void nf_library_db_set_favourite(nf_library_db *library_db, const char *song, bool favourite,
                                 nf_problems *problems);
double nf_library_db_offset_ms(nf_library_db *library_db, const char *key);
void nf_library_db_set_offset_ms(nf_library_db *library_db, const char *key, double ms,
                                 nf_problems *problems);
