// Keeps the song library up to date in the background. Jobs load the index, unpack archives and
// scan folders; polling collects each new catalog and starts the next job. Only stopping waits.
#pragma once
#include "store/library/catalog.h"

typedef struct nf_scanner nf_scanner;

// Starts by loading the index, and then scans.
nf_scanner *nf_scanner_start(const char *home);
void nf_scanner_stop(nf_scanner *scanner);

// Each is followed by a scan.
void nf_scanner_add(nf_scanner *scanner, const char *path);
void nf_scanner_remove(nf_scanner *scanner, const char *path);
void nf_scanner_rescan(nf_scanner *scanner);
// A pause ends the scan after its current batch of files, so that it does not disturb play. The
// first poll after the pause starts it again, and what was already read is not read twice.
void nf_scanner_set_paused(nf_scanner *scanner, bool paused);

typedef struct nf_scan_status {
    nf_catalog *catalog; // The caller's to free; NULL if nothing has changed.
    char *imported_root; // Likewise: the root that was just added, and is in that catalog.
    bool is_busy;
    size_t done, total; // Files, of the scan under way.
} nf_scan_status;

nf_scan_status nf_scanner_poll(nf_scanner *scanner, nf_problems *problems);
