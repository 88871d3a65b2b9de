// Judges osu! replays on the library's charts, and saves them as imported plays.
#pragma once
#include "store/history/import_history.h"

// As nf_import_history, for these .osr files.
bool nf_import_osu_replays(const char *home, const nf_strings *paths, nf_progress *progress,
                           nf_imported *out, nf_problems *problems);
