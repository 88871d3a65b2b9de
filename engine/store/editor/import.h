// Reads another game's song for the editor, which holds it as one JSON file. Where that game has a
// file for each difficulty, the song is all of those in the folder that the library lists together.
#pragma once
#include "base/problems.h"
#include "chart/chart.h"

// The file to edit of a song's folder: our own if it has one. NULL on failure; else free it.
char *nf_file_to_edit_in(const char *folder, nf_problems *problems);
// What to call the JSON file: a difficulty's name is left off the end. The caller frees it.
char *nf_import_stem(const char *origin);

// Each chart names its files from `save_path`, and replaces the file that it came from. Sets
// *first to the first chart of `origin` itself. Free `out` either way.
bool nf_import_for_editing(const char *origin, const char *save_path, nf_song *out, int *first,
                           nf_problems *problems);
