// index.db: a cache of what is in each chart file, so that launching reads none of them.
// A file's rows change in one transaction, so a scan can be killed at any time.
#pragma once
#include "store/library/library_db.h"

#define NF_INDEX_FILE "index.db"

nf_db *nf_index_open(const char *home, nf_problems *problems);

// Whether a file is listed among those that were skipped. The index stores these numbers.
typedef enum nf_listing {
    NF_LISTED_NEVER,
    NF_LISTED_BROKEN,
    NF_LISTED_UNPLAYABLE, // A whole song, with nothing that we can play.
    NF_LISTED_IF_ALONE,   // The first such is listed, if its folder has no other kind of chart.
    NF_LISTED_ARCHIVE,    // See store/library/loose_archives.h.
} nf_listing;

typedef struct nf_scan {
    int threads;
    nf_progress *progress; // Counts the files that need reading.
    // Called after each batch is stored. May be NULL.
    void (*between_batches)(void *context);
    void *context;
    size_t read, removed; // Files; filled in by the scan.
} nf_scan;

// Brings the index up to date with the roots: new, changed and removed files. It opens no audio.
bool nf_index_scan(nf_db *index, const nf_roots *roots, nf_scan *scan, nf_problems *problems);
