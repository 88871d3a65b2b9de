// Checks one chart file: its reader's problems, the files that it names, the lint warnings for its
// notes, and if asked, its sync. It prints nothing.
#pragma once
#include "analysis/sync.h"
#include "audio/inspect.h"
#include "base/string_map.h"
#include "files/asset_paths.h"

typedef struct nf_check_message {
    nf_problem problem;
    const char *kind;
    char *excerpt; // NULL when it is on no line.
    size_t more;   // How many like it are left out.
} nf_check_message;

// One measurement covers all the charts that one change of offset would move.
typedef struct nf_sync_report {
    char *file;
    NF_ARRAY(int) charts; // From 1.
    nf_sync sync;
    bool has_offset; // Whether the notes follow an offset, rather than having times of their own.
    int64_t offset_us, suggested_us; // As the file writes it, and as it should.
    char *description;
} nf_sync_report;

typedef struct nf_check_decoded {
    char *error; // NULL if it could be decoded.
    nf_audio_info audio;
} nf_check_decoded;

// Decoding is the slow part, and many charts name the same files.
typedef struct nf_check_media_cache {
    nf_string_map places; // In `files`, by path and by how it was decoded.
    NF_ARRAY(nf_check_decoded) files;
} nf_check_media_cache;

// What has been found in all the files so far. Zeroed is ready.
typedef struct nf_check_results {
    bool with_sync;
    size_t files;
    size_t counts[2];                    // By severity, listed or not.
    NF_ARRAY(nf_check_message) messages; // File by file, in order of position.
    NF_ARRAY(nf_sync_report) syncs;
    nf_asset_paths *assets;
    nf_check_media_cache media;
    nf_string_map paths;     // Of the files whose charts' names have been seen, resolved.
    nf_string_map names;     // From a song, a number of keys and a name, to a place in this:
    nf_strings named_charts; // What messages call the first chart to have each.
} nf_check_results;

// `name` is what messages call the file. One that was only found in a folder or an archive is
// skipped if it holds no supported chart.
void nf_check_file(nf_check_results *results, const char *path, const char *name, bool was_named);
// Adds, and clears, problems that are in no chart's text, such as a damaged archive's.
void nf_check_results_add(nf_check_results *results, nf_problems *problems);
void nf_check_results_free(nf_check_results *results);

bool nf_sync_report_is_good(const nf_sync_report *report);
