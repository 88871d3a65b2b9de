// A thin wrapper round an SQLite connection, which caches prepared statements. A connection belongs
// to one thread at a time.
//
// The first failure is remembered and reported by nf_db_check, so that a run of statements needs
// one check, at its end. Values always go in as parameters, never into the SQL.
//
// The player's files use a rollback journal. A write-ahead log needs shared memory, which a network
// share cannot give, and free space even to be read.
#pragma once
#include "base/problems.h"

#include <sqlite3.h>
#include <stdatomic.h>

typedef struct nf_db nf_db;

#define NF_DB_IN_MEMORY ":memory:"
#define NF_LOCK_WAIT_US (20 * NF_SECOND) // For another program to let go of a file.

typedef enum nf_db_mode {
    NF_DB_EXISTING,
    NF_DB_CREATE,
    NF_DB_CREATE_WITH_LOG // For a server, whose readers must not wait for its writer.
} nf_db_mode;

// Never NULL: a failure is remembered like any other. Setting *cancelled, which may be NULL, makes
// the running statement fail.
nf_db *nf_db_connect(const char *path, nf_db_mode mode, const atomic_bool *cancelled);
void nf_db_close(nf_db *db); // Accepts NULL.
sqlite3 *nf_db_connection(const nf_db *db);

// A cache is made afresh if it is damaged or of another version, and is kept in memory, with a
// warning, if it cannot be kept on disk. For the player's own data, see store/player_db/.
typedef struct nf_cache_spec {
    const char *file;
    const char *schema;
    int version;
} nf_cache_spec;

nf_db *nf_db_open_cache(const char *folder, const nf_cache_spec *spec, nf_problems *problems);

// ---- Statements

// Starts a statement. `types` has a letter for each parameter: s for a string (or NULL), i for an
// int64_t, d for a double, and b for a pointer and a size_t. NULL on failure, which the next two
// accept.
sqlite3_stmt *nf_db_query(nf_db *db, const char *sql, const char *types, ...);
bool nf_db_next(nf_db *db, sqlite3_stmt *query);       // Call it until it is false.
bool nf_db_finish(nf_db *db, sqlite3_stmt *query);     // Runs it to its end. True if it gave a row.
int64_t nf_db_integer(nf_db *db, sqlite3_stmt *query); // Its one value, or 0.
const char *nf_db_text(sqlite3_stmt *query, int column); // Never NULL.
#define nf_db_run(db, ...) nf_db_finish(db, nf_db_query(db, __VA_ARGS__))

void nf_db_execute(nf_db *db, const char *script);
int nf_db_version(nf_db *db);
void nf_db_set_version(nf_db *db, int version);

void nf_db_begin(nf_db *db);
bool nf_db_commit(nf_db *db); // Rolls back instead, and returns false, if anything has failed.

// ---- Failures. After one, statements do nothing until it is cleared.

const char *nf_db_failure(const nf_db *db); // The cause, or NULL.
// Whether it lies in the file's contents, and not in the disk, a lock or a permission.
bool nf_db_is_damaged(const nf_db *db);
bool nf_db_was_cancelled(const nf_db *db);
void nf_db_set_damaged(nf_db *db); // For damage that SQLite cannot see.
void nf_db_clear_failure(nf_db *db);
// Reports and clears the failure, and returns false if there was one. A damaged cache is replaced.
bool nf_db_check(nf_db *db, nf_problems *problems);

// ---- Whole files

// Runs SQLite's integrity check, which reads the whole file. Damage counts as a failure.
void nf_db_verify(nf_db *db);
// Replaces all that is in `to`, with SQLite's backup API. A failure is left in `to`.
void nf_db_copy(nf_db *to, nf_db *from);
// These take along the journal or log that SQLite may have left beside the file.
void nf_db_delete_files(const char *path);
bool nf_db_rename_files(const char *from, const char *to, nf_problems *problems);
