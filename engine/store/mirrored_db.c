#include "store/mirrored_db.h"

#include "base/hash.h"
#include "os/file.h"
#include "os/path.h"

struct nf_mirrored_db {
    const nf_mirrored_db_spec *spec;
    nf_db_spec spare_spec;
    char *folder;
    nf_db *main;
    nf_db *spare; // NULL if the main file cannot be used. One that is in memory is ignored.
    bool in_transaction;
};

static bool has_spare(const nf_mirrored_db *db)
{
    return db->spare && nf_db_is_on_disk(db->spare);
}

// ---- Writing
//
// The spare's write lock is taken second and released second, so writers reach both files in the
// same order, and whoever holds both locks sees no write that is in only one of them.

void nf_mirrored_db_begin(nf_mirrored_db *db)
{
    nf_db_begin(db->main);
    if (has_spare(db) && !nf_db_has_failed(db->main)) {
        nf_db_begin(db->spare);
    }
    db->in_transaction = true;
}

void nf_mirrored_db_commit(nf_mirrored_db *db)
{
    const bool committed = nf_db_commit(db->main);
    if (has_spare(db) && committed) {
        nf_db_commit(db->spare);
    } else if (has_spare(db)) {
        nf_db_roll_back(db->spare);
    }
    db->in_transaction = false;
}

// After a failure there may be no transaction to roll back, so nothing more is run.
static bool write_one(nf_db *db, const char *sql, const char *types, va_list values)
{
    return !nf_db_has_failed(db) && nf_db_finish(db, nf_db_vquery(db, sql, types, values));
}

bool nf_mirrored_db_write(nf_mirrored_db *db, const char *sql, const char *types, ...)
{
    const bool is_alone = !db->in_transaction;
    if (is_alone) {
        nf_mirrored_db_begin(db);
    }
    va_list values;
    va_start(values, types);
    const bool gave_row = write_one(db->main, sql, types, values);
    va_end(values);
    if (has_spare(db) && !nf_db_has_failed(db->main)) {
        va_start(values, types);
        write_one(db->spare, sql, types, values);
        va_end(values);
    }
    if (is_alone) {
        nf_mirrored_db_commit(db);
    }
    return gave_row;
}

// ---- Comparing the two files

// NF_HASH_START if the database is empty.
static uint64_t hash_summary(nf_db *db, const char *summary)
{
    uint64_t hash = NF_HASH_START;
    for (sqlite3_stmt *row = nf_db_query(db, summary, ""); nf_db_next(db, row);) {
        for (int column = 0; column < sqlite3_column_count(row); column++) {
            hash = nf_hash_byte(nf_hash_string(hash, nf_db_text(row, column)), 0);
        }
    }
    return hash;
}

static bool summaries_match(const nf_mirrored_db *db)
{
    return hash_summary(db->main, db->spec->summary) ==
               hash_summary(db->spare, db->spec->summary) &&
           !nf_db_has_failed(db->main) && !nf_db_has_failed(db->spare);
}

static bool is_in_sync(nf_mirrored_db *db)
{
    // Two empty files may be all that is left of two full ones.
    if (db->spec->salvage && hash_summary(db->main, db->spec->summary) == NF_HASH_START) {
        return false;
    }
    if (!has_spare(db)) {
        return !nf_db_has_failed(db->main);
    }
    if (summaries_match(db)) {
        return true;
    }
    nf_mirrored_db_begin(db); // Another handle may have been between its two commits.
    const bool match = summaries_match(db);
    nf_mirrored_db_commit(db);
    return match;
}

// ---- Bringing them into sync

// The spare comes first, since a damaged file may give a row that is garbled.
static void salvage(const nf_mirrored_db *db, bool was_restored, nf_problems *problems)
{
    const nf_db_spec *spec = &db->spec->main;
    nf_strings names = {0};
    nf_strings paths = {0};
    if (!was_restored) {
        NF_PUSH(paths, nf_path_join(db->folder, spec->spare));
    }
    nf_folder_list(db->folder, &names, NULL);
    NF_EACH (char *, name, names) {
        if (nf_db_is_set_aside(*name, spec->file) || nf_db_is_set_aside(*name, spec->spare)) {
            NF_PUSH(paths, nf_path_join(db->folder, *name));
        }
    }
    db->spec->salvage(db->main, &paths, was_restored, problems);
    nf_strings_free(&paths);
    nf_strings_free(&names);
}

// Holding the main file's write lock keeps every writer out until the copy is made.
static void rewrite_spare(nf_mirrored_db *db)
{
    nf_mirrored_db_begin(db);
    const bool match = summaries_match(db);
    nf_db_roll_back(db->spare);
    if (!match && !nf_db_has_failed(db->main) && !nf_db_has_failed(db->spare)) {
        nf_db_overwrite(db->spare, db->main);
    }
    nf_db_roll_back(db->main);
    db->in_transaction = false;
}

// A file that fails its integrity check is set aside first, so that what can be read of it is not
// overwritten, and its damage is not copied.
static void synchronise(nf_mirrored_db *db, nf_problems *problems)
{
    nf_db_verify(db->main);
    const bool is_usable = nf_db_is_damaged(db->main) || !nf_db_has_failed(db->main);
    nf_db_check(db->main, problems);
    nf_db_verify(db->spare);
    nf_db_check(db->spare, problems);
    const bool was_restored = nf_db_replacement_of(db->main) == NF_DB_RESTORED;
    nf_db_clear_replacement(db->main);
    if (!is_usable || !nf_db_is_on_disk(db->main)) {
        return;
    }
    if (db->spec->salvage) {
        salvage(db, was_restored, problems);
    }
    if (has_spare(db) && !nf_db_has_failed(db->main)) {
        rewrite_spare(db);
    }
    nf_db_check(db->main, problems);
    nf_db_check(db->spare, problems);
}

bool nf_mirrored_db_repair(nf_mirrored_db *db, nf_problems *problems)
{
    const bool is_damaged = db->spare && nf_db_is_damaged(db->main);
    if (is_damaged) {
        synchronise(db, problems);
    }
    return is_damaged;
}

bool nf_mirrored_db_check(nf_mirrored_db *db, nf_problems *problems)
{
    const bool ok = !nf_mirrored_db_repair(db, problems) && nf_db_check(db->main, problems);
    if (db->spare && nf_db_is_damaged(db->spare)) {
        synchronise(db, problems);
    } else if (db->spare) {
        nf_db_check(db->spare, NULL);
    }
    return ok;
}

// ---- Opening

nf_mirrored_db *nf_mirrored_db_open(const char *folder, const nf_mirrored_db_spec *spec,
                                    nf_problems *problems)
{
    nf_mirrored_db *db = NF_NEW(nf_mirrored_db);
    db->spec = spec;
    db->spare_spec =
        (nf_db_spec){spec->main.spare, spec->main.schema, spec->main.version, .is_spare = true};
    db->folder = nf_string_copy(folder);
    db->main = nf_db_open(folder, &spec->main, problems);
    if (nf_db_is_on_disk(db->main)) {
        db->spare = nf_db_open(folder, &db->spare_spec, problems);
        if (nf_db_replacement_of(db->main) != NF_DB_NOT_REPLACED || !is_in_sync(db)) {
            synchronise(db, problems);
        }
    }
    return db;
}

void nf_mirrored_db_close(nf_mirrored_db *db)
{
    if (db->spare) {
        nf_db_close(db->spare);
    }
    nf_db_close(db->main);
    free(db->folder);
    free(db);
}

nf_db *nf_mirrored_db_main(const nf_mirrored_db *db)
{
    return db->main;
}
