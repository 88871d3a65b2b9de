// Brings in what other games kept: osu! replays and collections, BMS difficulty tables, and
// StepMania courses. A replay joins the history of the chart in the library whose file has its MD5.
// Importing again adds nothing.
#pragma once
#include "base/progress.h"
#include "base/string_map.h"
#include "store/library/preferences.h"

// Whether `path` is such a file, a folder with replays or courses in it, or osu!'s own folder.
bool nf_has_history(const char *path);
// What to add to the library for `path`, which the caller frees; NULL if it can hold no songs.
char *nf_songs_path_of(const char *path);

// Zeroed is empty.
typedef struct nf_imported {
    int plays, courses, already_there, without_chart, unreadable;
    nf_preference_list collections;
    char *player;        // The commonest name on the replays; NULL if there were none.
    nf_string_map names; // How many replays have each.
    bool
        is_unfinished; // It was cancelled. Importing the same path into it again goes on from here.
    size_t replays_read;
} nf_imported;

// Adds to `out`. A file that cannot be read is a warning, and the rest are imported. Returns false
// if plays could not be saved.
bool nf_import_history(const char *home, const char *path, nf_progress *progress, nf_imported *out,
                       nf_problems *problems);
// Keeps the collections. A player with no name yet takes that of most of the replays, unless there
// was only one. Returns a few sentences on what was imported.
nf_text nf_imported_apply(const nf_imported *imported, nf_preferences *preferences);
void nf_imported_free(nf_imported *imported);
