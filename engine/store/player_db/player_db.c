#include "store/player_db/player_db.h"

#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/tree.h"
#include "store/backups.h"
#include "store/player_db/db_file.h"
#include "store/player_db/repair.h"

// Writers and repairs hold a lock, so that changes reach both files in the same order. It is on the
// database's folder of backups, or on the player's folder if that cannot be made.
static nf_folder_lock lock_database(const nf_player_db *db, nf_problems *problems)
{
    const atomic_bool no_wait = true;
    char *backups = nf_backup_folder(db->home, db->schema->file);
    const char *folder = nf_folder_create(backups, NULL) ? backups : db->home;
    const int64_t until_us = nf_wall_us() + NF_LOCK_WAIT_US;
    nf_folder_lock lock = nf_folder_lock_acquire(folder, &no_wait);
    while (lock.is_held_elsewhere && !(db->cancelled && *db->cancelled)) {
        if (nf_wall_us() > until_us) {
            nf_fail(problems, NULL, "another copy of the game has %s locked", db->schema->file);
            break;
        }
        nf_folder_lock_release(lock);
        nf_sleep(5 * NF_MS);
        lock = nf_folder_lock_acquire(folder, &no_wait);
    }
    free(backups);
    return lock;
}

static nf_db_file open_file(const nf_player_db *db, const char *name)
{
    return nf_db_file_open(nf_path_join(db->home, name), db->schema, db->cancelled);
}

// In a folder that cannot be read, every file seems to be missing.
static bool can_read_home(const nf_player_db *db, nf_problems *problems)
{
    nf_strings names = {0};
    const bool ok =
        nf_file_stat(db->home).kind == NF_FILE_NONE || nf_folder_list(db->home, &names, problems);
    nf_strings_free(&names);
    return ok;
}

// ---- Reading

bool nf_player_db_check_and_read(const nf_player_db *db, nf_db_function *read, void *context,
                                 nf_problems *problems)
{
    nf_problems found = {0};
    const nf_folder_lock lock = lock_database(db, &found);
    nf_db *checked = !lock.is_held_elsewhere && can_read_home(db, &found)
                         ? nf_repair(db, NF_TO_CHECK, &found).db
                         : NULL;
    if (checked) {
        read(checked, context);
        nf_db_check(checked, &found);
    }
    const bool ok = checked && found.counts[NF_ERROR] == 0;
    nf_db_close(checked);
    nf_folder_lock_release(lock);
    nf_problems_move(&found, problems);
    return ok;
}

bool nf_player_db_try_read(const nf_player_db *db, nf_db_function *read, void *context)
{
    nf_db_file file = open_file(db, db->schema->file);
    if (file.state == NF_DB_SOUND) {
        read(file.db, context);
    }
    const bool ok = file.state == NF_DB_SOUND && !nf_db_failure(file.db);
    nf_db_file_close(&file);
    return ok;
}

bool nf_player_db_read(const nf_player_db *db, nf_db_function *read, void *context,
                       nf_problems *problems)
{
    return nf_player_db_try_read(db, read, context) ||
           nf_player_db_check_and_read(db, read, context, problems);
}

// ---- Writing

typedef enum write_result { WRITTEN, NEEDS_REPAIR, CANNOT_WRITE } write_result;

static write_result write_file(const nf_player_db *db, const char *name, nf_db_function *change,
                               void *context, nf_problems *problems)
{
    nf_db_file file = open_file(db, name);
    write_result result = file.state == NF_DB_UNREADABLE ? CANNOT_WRITE : NEEDS_REPAIR;
    if (file.state == NF_DB_SOUND) {
        nf_db_begin(file.db);
        change(file.db, context);
        nf_db_set_changes(file.db, file.changes + 1);
        if (nf_db_commit(file.db)) {
            result = WRITTEN;
        } else if (!nf_db_is_damaged(file.db)) {
            result = CANNOT_WRITE;
        }
    }
    if (result == CANNOT_WRITE) {
        nf_fail(problems, file.path, "cannot write it: %s", nf_db_failure(file.db));
    }
    nf_db_file_close(&file);
    return result;
}

static bool repair(const nf_player_db *db, nf_repair_purpose purpose, nf_problems *problems)
{
    const nf_repaired repaired = nf_repair(db, purpose, problems);
    nf_db_close(repaired.db);
    return repaired.is_on_disk;
}

// The change is safe in the main file, and the next check brings a spare that lags up to date.
static void write_spare(const nf_player_db *db, nf_db_function *change, void *context,
                        nf_problems *problems)
{
    nf_problems found = {0};
    const write_result result = write_file(db, db->schema->spare, change, context, &found);
    if (result == NEEDS_REPAIR) {
        repair(db, NF_TO_WRITE, problems);
    } else if (result == CANNOT_WRITE) {
        const nf_problem *problem = nf_problems_worst(&found);
        nf_warn(problems, problem->file, "the spare copy is out of date: %s", problem->message);
    }
    nf_problems_clear(&found);
}

bool nf_player_db_write(const nf_player_db *db, nf_db_function *change, void *context,
                        nf_problems *problems)
{
    const nf_folder_lock lock = lock_database(db, problems);
    const char *file = db->schema->file;
    write_result result =
        lock.is_held_elsewhere ? CANNOT_WRITE : write_file(db, file, change, context, problems);
    if (result == NEEDS_REPAIR && repair(db, NF_TO_WRITE, problems)) {
        result = write_file(db, file, change, context, problems);
    }
    if (result == WRITTEN) {
        write_spare(db, change, context, problems);
    }
    nf_folder_lock_release(lock);
    return result == WRITTEN;
}

bool nf_player_db_restore(const nf_player_db *db, const char *backup, int64_t *added,
                          nf_problems *problems)
{
    const nf_folder_lock lock = lock_database(db, problems);
    const bool ok = !lock.is_held_elsewhere && repair(db, NF_TO_RESTORE, problems) &&
                    nf_repair_from_backup(db, backup, added, problems);
    nf_folder_lock_release(lock);
    return ok;
}
