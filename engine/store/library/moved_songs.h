// Favourites and offsets are stored by path, and this makes them follow a song or a pack that is
// moved or renamed. While it is in the library, the hashes of its charts are noted. When its path
// is gone, its preferences are copied to the song that has one of those charts, or to the pack in
// which most songs do, unless that has its own. One whose charts were never noted is found by its
// name. A bundled song is followed to wherever the game is now installed, gone or not, and a song
// that is edited to the copy that replaces it.
#pragma once
#include "store/library/catalog.h"

// Call it with each new catalog, and after a favourite or an offset is set.
void nf_follow_moved_songs(nf_preferences *preferences, const nf_catalog *catalog);
// Notes what packs held from the index of version 1.0.0. Call it before opening the index, which
// replaces that one.
void nf_note_packs_of_old_index(nf_preferences *preferences, const char *home);
