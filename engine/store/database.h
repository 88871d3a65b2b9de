// SQLite, with the ceremony taken out. A connection belongs to one thread at a time.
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
    // If set, a small database is copied to this file on closing, and comes back from it if
    // damaged.
    const char *spare;
} nf_db_spec;

// Never fails: a database that cannot be had on disk is kept in memory, with a warning.
nf_db *nf_db_open(const char *folder, const nf_db_spec *spec, nf_problems *problems);
void nf_db_close(nf_db *db);

// Starts a statement, which is prepared once and kept; `sql` must be a literal. `types` has a
// letter for each parameter: s for a string (or NULL), i for an int64_t, d for a double, and b
// for a pointer and a size_t.
sqlite3_stmt *nf_db_query(nf_db *db, const char *sql, const char *types, ...);
bool nf_db_next(nf_db *db, sqlite3_stmt *query); // Go on until this is false.
#define nf_db_run(db, ...) nf_db_next(db, nf_db_query(db, __VA_ARGS__))
const char *nf_db_text(sqlite3_stmt *query, int column); // Never NULL.

void nf_db_begin(nf_db *db);
bool nf_db_commit(nf_db *db); // Rolls back instead, and returns false, if anything has failed.
bool nf_db_check(nf_db *db, nf_problems *problems);
bool nf_db_is_damaged(const nf_db *db); // If so, the next check starts a new one.
bool nf_db_is_on_disk(const nf_db *db);

// Whether `name` is one under which a damaged `file` is kept.
bool nf_db_is_set_aside(const char *name, const char *file);
