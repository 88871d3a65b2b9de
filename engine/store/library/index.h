// index.db: a cache of what is in each chart file, so that launching reads none of them.
// A file's rows change in one transaction, so a scan can be killed at any time.
#pragma once
#include "store/library/library_db.h"

nf_db *nf_index_open(const char *home, nf_problems *problems);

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
