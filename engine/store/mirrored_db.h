// A database with a spare copy, for the player's data that cannot be worked out again.
//
// Each write is made to the main file and then to the spare, so keeping the spare costs the same
// however large the database is. A main file that is damaged, emptied or deleted is restored from
// the spare. A spare that differs from a sound main file is rewritten from it. Both copies are made
// with SQLite's backup API, and only from a file that has passed its integrity check.
//
// Any number of handles, in any processes, may be open on one database. Reading does not wait for
// a writer.
#pragma once
#include "store/database.h"

typedef struct nf_mirrored_db nf_mirrored_db;

// Adds to `into` the rows that it lacks from the files at `paths`: the spare, and then every file
// that was ever set aside as damaged. `was_restored` says that all it now holds came from the
// spare. It may be killed or repeated. A failure is left in `into` for its next check.
typedef void nf_salvage_function(nf_db *into, const nf_strings *paths, bool was_restored,
                                 nf_problems *problems);

typedef struct nf_mirrored_db_spec {
    nf_db_spec main; // It must name a spare.
    // A query that gives the same rows in both files when the spare is up to date, and no rows in
    // an empty database. It is run at every opening.
    const char *summary;
    // Only for a database whose rows are never changed or deleted; otherwise NULL. It is called
    // before the spare is rewritten.
    nf_salvage_function *salvage;
} nf_mirrored_db_spec;

// Never fails, as nf_db_open does not. Borrows `spec`.
nf_mirrored_db *nf_mirrored_db_open(const char *folder, const nf_mirrored_db_spec *spec,
                                    nf_problems *problems);
void nf_mirrored_db_close(nf_mirrored_db *db);

nf_db *nf_mirrored_db_main(const nf_mirrored_db *db); // For reading only.

// Runs a statement on both files, with parameters as for nf_db_query. Outside a transaction it is
// one of its own. Returns whether it gave a row in the main file.
bool nf_mirrored_db_write(nf_mirrored_db *db, const char *sql, const char *types, ...);
void nf_mirrored_db_begin(nf_mirrored_db *db);
void nf_mirrored_db_commit(nf_mirrored_db *db);

// If the main file has been found damaged, repairs it and returns true: whatever found the damage
// should then be done again.
bool nf_mirrored_db_repair(nf_mirrored_db *db, nf_problems *problems);
// As nf_db_check, and it repairs either file if it is damaged. Failing to write the spare is not a
// failure: the spare is brought up to date at the next opening.
bool nf_mirrored_db_check(nf_mirrored_db *db, nf_problems *problems);
