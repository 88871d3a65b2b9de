#include "store/library/library_db.h"

#include "files/archive.h"
#include "files/bundled_data.h"
#include "formats/formats.h"
#include "os/file.h"
#include "os/path.h"
#include "store/mirrored_db.h"

#define UNPACKED_FOLDER "songs"

struct nf_library_db {
    nf_mirrored_db *db;
    nf_db *reader; // The main file of `db`.
    char *home;
};

nf_library_db *nf_library_db_open(const char *home, nf_problems *problems)
{
    // An unpacked root's path is relative to the player's folder, so that the folder can be moved.
    static const nf_mirrored_db_spec spec = {
        {"library.db",
         "CREATE TABLE roots (path TEXT PRIMARY KEY, unpacked INT NOT NULL);"
         "CREATE TABLE archives (archive TEXT PRIMARY KEY, root TEXT NOT NULL);"
         "CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);"
         "CREATE TABLE favourites (song TEXT PRIMARY KEY);"
         "CREATE TABLE offsets (key TEXT PRIMARY KEY, ms REAL NOT NULL);",
         .version = 1, .is_small = true, .spare = "library-copy.db"},
        .summary =
            "SELECT * FROM roots UNION ALL SELECT * FROM archives UNION ALL SELECT * FROM notes"
            " UNION ALL SELECT song, NULL FROM favourites UNION ALL SELECT * FROM offsets"};
    nf_library_db *library_db = NF_NEW(nf_library_db);
    library_db->db = nf_mirrored_db_open(home, &spec, problems);
    library_db->reader = nf_mirrored_db_main(library_db->db);
    library_db->home = nf_path_resolve(home);
    return library_db;
}

void nf_library_db_close(nf_library_db *library_db)
{
    nf_mirrored_db_close(library_db->db);
    free(library_db->home);
    free(library_db);
}

bool nf_library_db_roots(nf_library_db *library_db, nf_roots *out, nf_problems *problems)
{
    NF_PUSH(*out, (nf_root){nf_bundled_charts(), NF_ROOT_BUNDLED});
    sqlite3_stmt *row =
        nf_db_query(library_db->reader, "SELECT path, unpacked FROM roots ORDER BY rowid", "");
    while (nf_db_next(library_db->reader, row)) {
        NF_PUSH(*out, (nf_root){nf_path_join(library_db->home, nf_db_text(row, 0)),
                                sqlite3_column_int(row, 1) ? NF_ROOT_UNPACKED : NF_ROOT_IN_PLACE});
    }
    return nf_mirrored_db_check(library_db->db, problems);
}

void nf_roots_free(nf_roots *roots)
{
    NF_EACH (nf_root, root, *roots) {
        free(root->path);
    }
    free(roots->items);
    *roots = (nf_roots){0};
}

static char *unpack(nf_library_db *library_db, const char *path, const char *resolved,
                    const atomic_bool *cancelled, nf_problems *problems)
{
    char *songs = nf_path_join(library_db->home, UNPACKED_FOLDER);
    char *folder = nf_archive_unpack(path, songs, cancelled, problems);
    if (folder) {
        char *relative = nf_path_join(UNPACKED_FOLDER, nf_path_name(folder));
        nf_mirrored_db_begin(library_db->db);
        nf_mirrored_db_write(library_db->db, "INSERT OR IGNORE INTO roots VALUES (?, 1)", "s",
                             relative);
        nf_mirrored_db_write(library_db->db, "INSERT OR REPLACE INTO archives VALUES (?, ?)", "ss",
                             resolved, relative);
        nf_mirrored_db_commit(library_db->db);
        free(relative);
    }
    free(songs);
    return folder;
}

char *nf_library_db_add(nf_library_db *library_db, const char *path, const atomic_bool *cancelled,
                        nf_problems *problems)
{
    const nf_file_kind kind = nf_file_stat(path).kind;
    char *resolved = nf_path_resolve(path);
    char *root = NULL;
    if (kind == NF_FILE_FOLDER || (kind == NF_FILE_REGULAR && nf_format_of(path))) {
        nf_mirrored_db_write(library_db->db, "INSERT OR IGNORE INTO roots VALUES (?, 0)", "s",
                             resolved);
        root = nf_string_copy(resolved);
    } else if (kind == NF_FILE_REGULAR && nf_is_archive(path)) {
        root = unpack(library_db, path, resolved, cancelled, problems);
    } else {
        nf_fail(problems, path,
                kind == NF_FILE_NONE
                    ? "there is no such file or folder"
                    : "this is not a folder, a chart, or an .osz, .qp or .zip archive");
    }
    free(resolved);
    if (!nf_mirrored_db_check(library_db->db, problems)) {
        free(root);
        return NULL;
    }
    return root;
}

bool nf_library_db_remove(nf_library_db *library_db, const char *path, nf_problems *problems)
{
    char *resolved = nf_path_resolve(path);
    const bool removed = nf_mirrored_db_write(
        library_db->db,
        "DELETE FROM roots WHERE rtrim(?1, '/') IN (path, ?2 || '/' || path)"
        " OR path IN (SELECT root FROM archives WHERE archive = ?1) RETURNING 1",
        "ss", resolved, library_db->home);
    free(resolved);
    return nf_mirrored_db_check(library_db->db, problems) &&
           (removed || nf_fail(problems, path,
                               "this was never added; \"notefall library list\" shows what was"));
}

char *nf_library_db_get_value(nf_library_db *library_db, const char *name)
{
    nf_text value = {0};
    nf_text_add(&value, "");
    sqlite3_stmt *row =
        nf_db_query(library_db->reader, "SELECT value FROM notes WHERE name = ?", "s", name);
    while (nf_db_next(library_db->reader, row)) {
        nf_text_add(&value, nf_db_text(row, 0));
    }
    return value.items;
}

void nf_library_db_set_value(nf_library_db *library_db, const char *name, const char *value,
                             nf_problems *problems)
{
    nf_mirrored_db_write(
        library_db->db,
        "INSERT INTO notes VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET value = ?2 WHERE "
        "value != ?2",
        "ss", name, value);
    nf_mirrored_db_check(library_db->db, problems);
}

void nf_library_db_favourites(nf_library_db *library_db, nf_strings *out)
{
    sqlite3_stmt *row =
        nf_db_query(library_db->reader, "SELECT song FROM favourites ORDER BY song", "");
    while (nf_db_next(library_db->reader, row)) {
        NF_PUSH(*out, nf_string_copy(nf_db_text(row, 0)));
    }
}

void nf_library_db_set_favourite(nf_library_db *library_db, const char *song, bool favourite,
                                 nf_problems *problems)
{
    nf_mirrored_db_write(library_db->db,
                         favourite ? "INSERT OR IGNORE INTO favourites VALUES (?)"
                                   : "DELETE FROM favourites WHERE song = ?",
                         "s", song);
    nf_mirrored_db_check(library_db->db, problems);
}

double nf_library_db_offset_ms(nf_library_db *library_db, const char *key)
{
    double ms = 0;
    sqlite3_stmt *row =
        nf_db_query(library_db->reader, "SELECT ms FROM offsets WHERE key = ?", "s", key);
    while (nf_db_next(library_db->reader, row)) {
        ms = sqlite3_column_double(row, 0);
    }
    return ms;
}

void nf_library_db_set_offset_ms(nf_library_db *library_db, const char *key, double ms,
                                 nf_problems *problems)
{
    nf_mirrored_db_write(library_db->db, "INSERT OR REPLACE INTO offsets VALUES (?, ?)", "sd", key,
                         ms);
    nf_mirrored_db_check(library_db->db, problems);
}
