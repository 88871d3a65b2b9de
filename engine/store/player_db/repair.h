// Checks one of the player's databases from end to end, and repairs, migrates and backs it up. The
// caller holds its lock.
#pragma once
#include "store/player_db/player_db.h"

typedef struct nf_repaired {
    nf_db *db; // Sound and current, for the caller to close. NULL if nothing can be read.
    // If not, `db` is only for reading: it is the spare, or a rebuilt file that could not be
    // written.
    bool is_on_disk;
} nf_repaired;

typedef enum nf_repair_purpose {
    NF_TO_CHECK, // It also makes the day's backup.
    NF_TO_WRITE,
    NF_TO_RESTORE,
} nf_repair_purpose;

nf_repaired nf_repair(const nf_player_db *db, nf_repair_purpose purpose, nf_problems *problems);
// The work of nf_player_db_restore, on a database that is sound.
bool nf_repair_from_backup(const nf_player_db *db, const char *backup, int64_t *added,
                           nf_problems *problems);
