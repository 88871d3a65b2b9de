// The library at work behind the game. A thread of low priority loads, unpacks and scans, and
// hands over a new catalog whenever there is one.
#pragma once
#include "store/library/catalog.h"

typedef struct nf_librarian nf_librarian;

// Starts by loading the index, taking in `paths`, and scanning.
nf_librarian *nf_librarian_start(const char *home, char *const *paths, int count);
void nf_librarian_stop(nf_librarian *librarian);

// Each is followed by a scan.
void nf_librarian_add(nf_librarian *librarian, const char *path);
void nf_librarian_remove(nf_librarian *librarian, const char *path);
void nf_librarian_rescan(nf_librarian *librarian);
// While resting it reads nothing more, so that a song has the machine to itself.
void nf_librarian_rest(nf_librarian *librarian, bool resting);

typedef struct nf_library_news {
    nf_catalog *catalog; // The caller's to free; NULL if nothing has changed.
    char *arrival;       // Likewise: the root that was just added, and is in that catalog.
    bool is_busy;
    size_t done, total; // Files, of the scan under way.
} nf_library_news;

nf_library_news nf_librarian_poll(nf_librarian *librarian, nf_problems *problems);
