// The song library, as screens use it: the latest catalog, the scanner that keeps it up to date,
// and the preferences.
#pragma once
#include "screens/app/score_service.h"
#include "store/library/scanner.h"

typedef struct nf_library_service {
    nf_preferences *preferences;
    unsigned followed;   // Their generation when moved songs were last looked for.
    nf_scanner *scanner; // NULL when the game was started for one chart.
    nf_scan_status scan;
    nf_catalog *catalog; // NULL until the first has loaded.
    unsigned generation; // When it changes, every pointer into the last catalog is stale.
    uint64_t records;    // It changes with the catalog's records.

    unsigned imports;    // Raised when courses or collections may have been imported.
    int64_t imported_us; // When the player last asked for something to be imported.
    // Song select takes the rest.
    char *new_root;          // The folder or chart that was last imported.
    nf_strings audio_files;  // Dropped, and waiting to be made into songs.
    nf_strings replay_files; // Dropped, and waiting to be opened.
    uint64_t wanted_chart;   // The hash of one that another screen asks it to choose, or 0.
    char wanted_search[128]; // Likewise.
} nf_library_service;

void nf_library_service_open(nf_library_service *library, const char *home, nf_problems *problems);
void nf_library_service_close(nf_library_service *library, nf_problems *problems);

// Call once a frame. While `paused` it reads nothing. Returns the root that has just been imported,
// if there is one, and else NULL.
const char *nf_library_service_update(nf_library_service *library, bool paused,
                                      nf_problems *problems);
// Brings the catalog's records up to date, if they are not.
void nf_library_service_mark_records(nf_library_service *library, const nf_score_service *scores,
                                     const char *ruleset);
// Has the library read a chart that was just written, importing it if it is in no root.
void nf_library_service_index_file(nf_library_service *library, const char *chart_path,
                                   int64_t wall_us);
// Has song select show this collection when it is next on top.
void nf_library_service_want_collection(nf_library_service *library, const char *name);
