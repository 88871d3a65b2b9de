// A thin wrapper round SQLite that opens, checks and replaces database files, and caches prepared
// statements. A connection belongs to one thread at a time.
//
// The first failure is remembered and reported by nf_db_check, so that a run of statements needs
// one check, at its end. Values always go in as parameters, never into the SQL.
#pragma once
#include "base/problems.h"

#include <sqlite3.h>

typedef struct nf_db nf_db;

typedef struct nf_db_spec {
    const char *file;
    const char *schema;
    int version;
    // A cache is made afresh if it is damaged or of another version. Anything else is the
    // player's own: it is set aside if damaged, and left alone if newer.
    bool is_cache;
    bool is_small; // It is checked for damage whenever it is opened.
    // These two are for store/mirrored_db.h, which keeps the spare up to date.
    const char *spare; // The file to restore this one from if it is damaged, emptied or deleted.
    bool is_spare;     // A commit does not wait for the disk.
} nf_db_spec;

// Never fails: a database that cannot be used on disk is kept in memory, with a warning.
nf_db *nf_db_open(const char *folder, const nf_db_spec *spec, nf_problems *problems);
void nf_db_close(nf_db *db);

// Starts a statement, which is prepared once and kept; `sql` must be a literal. `types` has a
// letter for each parameter: s for a string (or NULL), i for an int64_t, d for a double, and b
// for a pointer and a size_t.
sqlite3_stmt *nf_db_query(nf_db *db, const char *sql, const char *types, ...);
sqlite3_stmt *nf_db_vquery(nf_db *db, const char *sql, const char *types, va_list values);
bool nf_db_next(nf_db *db, sqlite3_stmt *query);   // Call it until it is false.
bool nf_db_finish(nf_db *db, sqlite3_stmt *query); // Runs it to its end. True if it gave a row.
#define nf_db_run(db, ...) nf_db_next(db, nf_db_query(db, __VA_ARGS__))
const char *nf_db_text(sqlite3_stmt *query, int column); // Never NULL.

void nf_db_begin(nf_db *db);
bool nf_db_commit(nf_db *db);    // Rolls back instead, and returns false, if anything has failed.
void nf_db_roll_back(nf_db *db); // Does nothing outside a transaction.

// Reports and clears the first failure, and returns false if there was one. A damaged file is
// replaced.
bool nf_db_check(nf_db *db, nf_problems *problems);
bool nf_db_has_failed(const nf_db *db); // Since the last check.
bool nf_db_is_damaged(const nf_db *db); // Whether that failure was damage to the file.
bool nf_db_is_on_disk(const nf_db *db);

// Runs SQLite's integrity check, which reads the whole file. Damage counts as a failure.
void nf_db_verify(nf_db *db);
// Replaces all that is in `db`, in one transaction, with what is committed in the file of `source`.
void nf_db_overwrite(nf_db *db, const nf_db *source);

// What this connection last put in the place of a damaged or missing file.
typedef enum nf_db_replacement {
    NF_DB_NOT_REPLACED,
    NF_DB_STARTED_AFRESH,
    NF_DB_RESTORED // From the spare.
} nf_db_replacement;

nf_db_replacement nf_db_replacement_of(const nf_db *db);
void nf_db_clear_replacement(nf_db *db);

// Whether `name` is one under which a damaged `file` is kept.
bool nf_db_is_set_aside(const char *name, const char *file);
