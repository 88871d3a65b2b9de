// Checks one of the player's databases from end to end, and repairs, migrates and backs it up. The
// caller holds its lock.
#pragma once
#include "store/player_db/player_db.h"

// Returns the database, sound and current, for the caller to close; NULL if it cannot be read. If a
// rebuilt file could not be written, the result is in memory, and *is_on_disk is false.
nf_db *nf_repair(const nf_player_db *db, bool *is_on_disk, nf_problems *problems);
// The work of nf_player_db_restore, on a database that is sound.
bool nf_repair_from_backup(const nf_player_db *db, const char *backup, nf_problems *problems);
