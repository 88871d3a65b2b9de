// One file of one of the player's databases: the main one, its spare or a backup.
#pragma once
#include "store/database.h"
#include "store/player_db/schema.h"

typedef enum nf_db_state {
    NF_DB_SOUND,
    NF_DB_OUTDATED, // Sound, but of an earlier version.
    NF_DB_MISSING,
    NF_DB_DAMAGED,
    NF_DB_NEWER,      // Or its version number is damaged.
    NF_DB_UNREADABLE, // Because of the disk, a lock or a permission. The cause is left in `db`.
} nf_db_state;

typedef struct nf_db_file {
    char *path;
    nf_db *db; // NULL if it is missing.
    nf_db_state state;
    int changes; // How many transactions the game has made in it.
    // From verifying: the rows of the first table and of all, and the sum of their checksums.
    int64_t rows, all_rows;
    uint64_t digest;
} nf_db_file;

// Takes `path`. It reads only the header and the list of tables.
nf_db_file nf_db_file_open(char *path, const nf_schema *schema, const atomic_bool *cancelled);
// Reads all of it: SQLite's integrity check, and then every checksum.
void nf_db_file_verify(nf_db_file *file, const nf_schema *schema);
void nf_db_file_close(nf_db_file *file); // Accepts one that is closed or zeroed.

static inline bool nf_db_file_is_intact(const nf_db_file *file)
{
    return file->db && (file->state == NF_DB_SOUND || file->state == NF_DB_OUTDATED);
}

void nf_db_set_changes(nf_db *db, int changes);

// An empty database, with its first transaction begun.
nf_db *nf_db_create(const char *path, const nf_schema *schema, const atomic_bool *cancelled);

// A file is replaced by one that was first written whole at this path, which the caller frees.
char *nf_db_draft_path(const char *path);
// Closes `draft`, and renames it to `path`. What was there goes to `aside`, or is deleted if that
// is NULL. A failure that is left in `draft` stops it.
bool nf_db_install(nf_db *draft, const char *path, const char *aside, nf_problems *problems);
// Does that with a copy of `source`.
bool nf_db_install_copy(nf_db *source, const char *path, const char *aside,
                        const atomic_bool *cancelled, nf_problems *problems);
// Finishes an installation that was interrupted between its two renames, or else deletes the
// draft. Returns false if it could not finish.
bool nf_db_resume_install(const char *path, const nf_schema *schema, nf_problems *problems);
