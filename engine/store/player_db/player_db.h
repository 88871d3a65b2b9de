// A database of the player's own, which cannot be worked out again: scores.db and library.db.
//
// Each change is made to the main file and then to a spare. Each row has a checksum. A check reads
// both files whole, rebuilds whichever is damaged or missing, and makes the day's backup
// (store/backups.h). The spare and the backups are copied with SQLite's backup API, and only from a
// file that has just passed SQLite's integrity check and all its checksums. A file is never
// repaired in place: a new one is written beside it and renamed, and the damaged one is kept.
//
// Nothing stays open between calls, so any number of threads and processes can share a database.
// Every call may wait for the disk or for a lock.
#pragma once
#include "store/database.h"
#include "store/player_db/schema.h"

typedef struct nf_player_db {
    const char *home;
    const nf_schema *schema;
    const atomic_bool *cancelled; // May be NULL.
} nf_player_db;

// It is run more than once: a change on each file, and either kind again after a repair. So a
// change must do the same each time, and a reading must start by dropping what it last found.
typedef void nf_db_function(nf_db *db, void *context);

// Damage that reading or writing meets is repaired. If the repair cannot be written, reading still
// gives all that can be recovered.
bool nf_player_db_read(const nf_player_db *db, nf_db_function *read, void *context,
                       nf_problems *problems);
// Repairs nothing, and reports nothing.
bool nf_player_db_try_read(const nf_player_db *db, nf_db_function *read, void *context);
// One transaction. True only once it is on the disk.
bool nf_player_db_write(const nf_player_db *db, nf_db_function *change, void *context,
                        nf_problems *problems);

// Checks it as above, and then reads it. An error in `problems` means that data is lost or cannot
// be read; `read` is still run on whatever there is.
bool nf_player_db_check_and_read(const nf_player_db *db, nf_db_function *read, void *context,
                                 nf_problems *problems);

// Brings back what a backup holds. An append-only database only gains the rows that it lacks. Any
// other is replaced, and its file is kept as NAME.replaced. Sets *added to the rows that the first
// table of an append-only one gained.
bool nf_player_db_restore(const nf_player_db *db, const char *backup, int64_t *added,
                          nf_problems *problems);
