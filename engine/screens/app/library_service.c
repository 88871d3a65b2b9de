#include "screens/app/library_service.h"

#include "base/hash.h"
#include "os/path.h"
#include "store/library/moved_songs.h"
#include "store/library/records.h"

#include <stdio.h>

#include <stdlib.h>

void nf_library_service_open(nf_library_service *library, const char *home, nf_problems *problems)
{
    *library = (nf_library_service){.preferences = nf_preferences_open(home, problems)};
    nf_note_packs_of_old_index(library->preferences, home);
}

static void follow_moved_songs(nf_library_service *library, bool is_new_catalog)
{
    if (library->catalog &&
        (is_new_catalog || library->followed != nf_preferences_generation(library->preferences))) {
        nf_follow_moved_songs(library->preferences, library->catalog);
        nf_catalog_mark_favourites(library->catalog, library->preferences);
        library->followed = nf_preferences_generation(library->preferences);
    }
}

void nf_library_service_close(nf_library_service *library, nf_problems *problems)
{
    follow_moved_songs(library, false);
    nf_preferences_close(library->preferences, problems);
    if (library->scanner) {
        nf_scanner_stop(library->scanner);
    }
    nf_catalog_free(library->catalog);
    free(library->new_root);
    nf_strings_free(&library->audio_files);
    nf_strings_free(&library->replay_files);
}

const char *nf_library_service_update(nf_library_service *library, bool paused,
                                      nf_problems *problems)
{
    nf_preferences_poll(library->preferences, problems);
    if (!library->scanner) {
        return NULL;
    }
    nf_scanner_set_paused(library->scanner, paused);
    if (paused) {
        return NULL;
    }
    library->scan = nf_scanner_poll(library->scanner, problems);
    if (library->scan.catalog) {
        nf_catalog_free(library->catalog);
        library->catalog = library->scan.catalog;
        library->generation++;
    }
    follow_moved_songs(library, library->scan.catalog != NULL);
    if (!library->scan.imported_root || !library->catalog) {
        return NULL;
    }
    free(library->new_root);
    library->new_root = library->scan.imported_root;
    return library->new_root;
}

void nf_library_service_mark_records(nf_library_service *library, const nf_score_service *scores,
                                     const char *ruleset)
{
    uint64_t records = nf_hash_integer(NF_HASH_START, library->generation);
    records =
        nf_hash_string(nf_hash_integer(records, nf_score_service_generation(scores)), ruleset);
    if (library->catalog && library->records != records) {
        library->records = records;
        nf_catalog_mark_records(library->catalog, nf_score_service_all(scores), ruleset);
    }
}

static bool is_in_a_root(const nf_catalog *catalog, const char *path)
{
    NF_EACH (const nf_root, root, catalog->roots) {
        if (nf_path_is_within(path, root->path)) {
            return true;
        }
    }
    return false;
}

void nf_library_service_index_file(nf_library_service *library, const char *chart_path,
                                   int64_t wall_us)
{
    if (!library->scanner) {
        return;
    }
    if (library->catalog && is_in_a_root(library->catalog, chart_path)) {
        nf_scanner_rescan(library->scanner);
    } else {
        nf_scanner_add(library->scanner, chart_path);
        library->imported_us = wall_us;
    }
}

void nf_library_service_want_collection(nf_library_service *library, const char *name)
{
    nf_text term = {0};
    nf_text_add(&term, "collection=\"");
    for (; *name; name++) {
        nf_text_add_bytes(&term, *name == '"' ? "\"\"" : name, *name == '"' ? 2 : 1);
    }
    snprintf(library->wanted_search, sizeof library->wanted_search, "%s\"", term.items);
    free(term.items);
}
