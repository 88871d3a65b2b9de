#include "store/library/library_db.h"

#include "files/archive.h"
#include "files/bundled_data.h"
#include "formats/formats.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "store/player_db/checksum.h"

#define UNPACKED_FOLDER "songs"
// Each write syncs two files, so what is added within this time is recorded together.
#define BATCH_US NF_SECOND

nf_player_db nf_library_db(const char *home)
{
    // An unpacked root's path is relative to the player's folder, so that the folder can be moved.
    static const nf_table tables[] = {
        {"roots", "path TEXT PRIMARY KEY NOT NULL, unpacked INT NOT NULL, checksum INT",
         .since_version = 1},
        {"archives", "archive TEXT PRIMARY KEY NOT NULL, root TEXT NOT NULL, checksum INT",
         .since_version = 1},
        // Named values, such as the chosen song.
        {"notes", "name TEXT PRIMARY KEY NOT NULL, value TEXT NOT NULL, checksum INT",
         .since_version = 1},
        {"favourites", "song TEXT PRIMARY KEY NOT NULL, checksum INT", .since_version = 1},
        {"offsets", "key TEXT PRIMARY KEY NOT NULL, ms REAL NOT NULL, checksum INT",
         .since_version = 1},
        {"charts", "key TEXT PRIMARY KEY NOT NULL, hashes TEXT NOT NULL, checksum INT",
         .since_version = 2},
        {"collections", "name TEXT PRIMARY KEY NOT NULL, charts TEXT NOT NULL, checksum INT",
         .since_version = 2},
        {0}};
    static const nf_schema schema = {"library.db", "library-copy.db", .version = 2, tables};
    return (nf_player_db){home, &schema, NULL};
}

// ---- Listing

typedef struct root_listing {
    char *home; // Resolved.
    nf_roots *roots;
} root_listing;

static void select_roots(nf_db *db, void *context)
{
    const root_listing *listing = context;
    while (listing->roots->count > 1) {
        free(listing->roots->items[--listing->roots->count].path);
    }
    sqlite3_stmt *row = nf_db_query(db, "SELECT * FROM roots ORDER BY rowid", "");
    while (nf_db_next_checked(db, row)) {
        const char *path = nf_db_text(row, 0); // It may have been added on another system.
        NF_PUSH(*listing->roots,
                (nf_root){nf_is_absolute_anywhere(path) ? nf_string_copy(path)
                                                        : nf_path_join(listing->home, path),
                          sqlite3_column_int(row, 1) ? NF_ROOT_UNPACKED : NF_ROOT_IN_PLACE});
    }
}

bool nf_library_db_roots(const nf_player_db *db, nf_roots *out, nf_problems *problems)
{
    root_listing listing = {nf_path_resolve(db->home), out};
    NF_PUSH(*out, (nf_root){nf_bundled_charts(), NF_ROOT_BUNDLED});
    const bool ok = nf_player_db_read(db, select_roots, &listing, problems);
    free(listing.home);
    return ok;
}

void nf_roots_free(nf_roots *roots)
{
    NF_EACH (nf_root, root, *roots) {
        free(root->path);
    }
    free(roots->items);
    *roots = (nf_roots){0};
}

// ---- Adding and removing

typedef struct new_root {
    char *path;
    char *archive; // That it was unpacked from, or NULL.
} new_root;

typedef NF_ARRAY(new_root) new_roots;

static void insert_roots(nf_db *db, void *context)
{
    const new_roots *batch = context;
    NF_EACH (const new_root, root, *batch) {
        nf_db_run(db, "INSERT OR IGNORE INTO roots VALUES (?1, ?2, checksum(?1, ?2))", "si",
                  root->path, (int64_t)(root->archive != NULL));
        if (root->archive) {
            nf_db_run(db, "INSERT OR REPLACE INTO archives VALUES (?1, ?2, checksum(?1, ?2))", "ss",
                      root->archive, root->path);
        }
    }
}

static char *unpack(const nf_player_db *db, const char *path, const atomic_bool *cancelled,
                    nf_problems *problems)
{
    nf_folder_create(db->home, NULL);
    char *home = nf_path_resolve(db->home);
    char *songs = nf_path_join(home, UNPACKED_FOLDER);
    char *folder = nf_archive_unpack(path, songs, cancelled, problems);
    free(songs);
    free(home);
    return folder;
}

// Returns where its songs are, having put its row in `batch`; or NULL.
static char *prepare_root(const nf_player_db *db, const char *path, new_roots *batch,
                          const atomic_bool *cancelled, nf_problems *problems)
{
    const nf_file_kind kind = nf_file_stat(path).kind;
    if (kind == NF_FILE_FOLDER || (kind == NF_FILE_REGULAR && nf_format_of(path))) {
        NF_PUSH(*batch, (new_root){nf_path_resolve(path), NULL});
        return nf_string_copy(NF_LAST(*batch).path);
    }
    if (kind != NF_FILE_REGULAR || !nf_is_archive(path)) {
        nf_fail(problems, path,
                kind == NF_FILE_NONE ? "there is no such file or folder"
                                     : "this is not a folder, a chart, or an archive of songs");
        return NULL;
    }
    char *root = unpack(db, path, cancelled, problems);
    if (root) {
        NF_PUSH(*batch, (new_root){nf_path_join(UNPACKED_FOLDER, nf_path_name(root)),
                                   nf_path_resolve(path)});
    }
    return root;
}

static bool record_and_free(const nf_player_db *db, new_roots *batch, nf_problems *problems)
{
    const bool ok = batch->count == 0 || nf_player_db_write(db, insert_roots, batch, problems);
    NF_EACH (new_root, root, *batch) {
        free(root->path);
        free(root->archive);
    }
    free(batch->items);
    return ok;
}

nf_strings nf_library_db_add(const nf_player_db *db, char *const *paths, size_t count,
                             const atomic_bool *cancelled, nf_problems *problems)
{
    nf_strings roots = {0};
    while (roots.count < count) {
        const size_t first = roots.count;
        const int64_t until_us = nf_wall_us() + BATCH_US;
        new_roots batch = {0};
        do {
            char *root = prepare_root(db, paths[roots.count], &batch, cancelled, problems);
            NF_PUSH(roots, root);
        } while (roots.count < count && nf_wall_us() < until_us);
        const bool is_recorded = record_and_free(db, &batch, problems);
        for (size_t i = first; !is_recorded && i < roots.count; i++) {
            if (roots.items[i]) {
                nf_fail(problems, paths[i], "this was not added");
                free(roots.items[i]);
                roots.items[i] = NULL;
            }
        }
    }
    return roots;
}

typedef struct old_root {
    const char *given;
    char *path, *home; // Resolved.
    bool was_there;
} old_root;

static void delete_root(nf_db *db, void *context)
{
    old_root *root = context;
    root->was_there |=
        nf_db_run(db,
                  "DELETE FROM roots WHERE rtrim(?1, '/') IN (path, ?2 || '/' || path)"
                  " OR (path = ?3 AND NOT unpacked)"
                  " OR path IN (SELECT root FROM archives WHERE archive = ?1) RETURNING 1",
                  "sss", root->path, root->home, root->given);
}

bool nf_library_db_remove(const nf_player_db *db, const char *path, nf_problems *problems)
{
    old_root root = {path, nf_path_resolve(path), nf_path_resolve(db->home), false};
    const bool is_written = nf_player_db_write(db, delete_root, &root, problems);
    free(root.home);
    free(root.path);
    if (!is_written) {
        return nf_fail(problems, path, "this was not removed");
    }
    return root.was_there ||
           nf_fail(problems, path,
                   "this was never added; \"notefall library list\" shows what was");
}
