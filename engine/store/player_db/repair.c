#include "store/player_db/repair.h"

#include "os/file.h"
#include "os/path.h"
#include "store/backups.h"
#include "store/player_db/compare.h"
#include "store/player_db/salvage.h"

#include <inttypes.h>

typedef struct repair {
    const nf_player_db *db;
    nf_db_file main, spare;
    nf_db_file backup; // The newest intact one, if neither of the others is.
    nf_problems *problems;
    nf_repair_purpose purpose;
    bool is_salvaged; // Neither file was intact.
    bool disagreed;   // Both were of version 1, and differed in a row.
} repair;

static nf_db_file open_verified(const nf_player_db *db, char *path)
{
    nf_db_file file = nf_db_file_open(path, db->schema, db->cancelled);
    nf_db_file_verify(&file, db->schema);
    return file;
}

// Each row is sound, but some were deleted by another program, or an older file was put in its
// place.
static bool has_lost_rows(const repair *r)
{
    const nf_db_file *main = &r->main;
    const nf_db_file *spare = &r->spare;
    return !r->db->schema->is_append_only && main->state == NF_DB_SOUND &&
           spare->state == NF_DB_SOUND && main->digest != spare->digest &&
           (main->changes < spare->changes ||
            (main->changes == spare->changes && main->all_rows < spare->all_rows));
}

// A newer Notefall changes the version of both files, so one alone that is newer is damaged.
static repair open_files(const nf_player_db *db, nf_problems *problems)
{
    repair r = {db, open_verified(db, nf_path_join(db->home, db->schema->file)),
                open_verified(db, nf_path_join(db->home, db->schema->spare)), .problems = problems};
    if ((r.main.state == NF_DB_NEWER && nf_db_file_is_intact(&r.spare)) || has_lost_rows(&r)) {
        r.main.state = NF_DB_DAMAGED;
    } else if (r.spare.state == NF_DB_NEWER && nf_db_file_is_intact(&r.main)) {
        r.spare.state = NF_DB_DAMAGED;
    }
    return r;
}

static void close_files(repair *r)
{
    nf_db_file_close(&r->main);
    nf_db_file_close(&r->spare);
    nf_db_file_close(&r->backup);
}

// Windows cannot rename a file that is open.
static void disconnect(nf_db_file *file)
{
    nf_db_close(file->db);
    file->db = NULL;
}

static bool fail_to_read(const nf_db_file *file, nf_problems *problems)
{
    const char *cause =
        file->db && nf_db_failure(file->db) ? nf_db_failure(file->db) : "it is gone";
    return nf_fail(file->db && nf_db_was_cancelled(file->db) ? NULL : problems, file->path,
                   "this cannot be read: %s",
                   file->state == NF_DB_NEWER ? "a newer Notefall made it" : cause);
}

static bool can_read(const nf_db_file *file, nf_problems *problems)
{
    return (file->state != NF_DB_NEWER && file->state != NF_DB_UNREADABLE) ||
           fail_to_read(file, problems);
}

static bool salvage(const repair *r, nf_db *into, const nf_db_file *from)
{
    return !from->db || nf_salvage(into, from, r->db->schema) || fail_to_read(from, r->problems);
}

static void report_restored(const repair *r, int64_t rows)
{
    const char *name = r->db->schema->row_name;
    if (name && rows > 0) {
        nf_warn(r->problems, NULL, "%" PRId64 " %s%s restored", rows, name,
                rows == 1 ? " was" : "s were");
    }
}

static void report_remaining(const repair *r)
{
    const char *name = r->db->schema->row_name;
    const bool is_one = r->main.rows == 1;
    if (name) {
        nf_warn(r->problems, NULL, "there %s now %" PRId64 " %s%s", is_one ? "is" : "are",
                r->main.rows, name, is_one ? "" : "s");
    }
}

// Reports as a warning, after `consequence`, a failure that loses nothing.
static void warn_of(const repair *r, const char *path, const char *consequence, nf_problems *found)
{
    if (found->list.count > 0 && !(r->db->cancelled && *r->db->cancelled)) {
        nf_warn(r->problems, path, "%s: %s", consequence, nf_problems_worst(found)->message);
    }
    nf_problems_clear(found);
}

// ---- Rebuilding the main file

// Deleting both files is how a player starts afresh, so that alone brings back no backup.
static void find_backup(repair *r)
{
    const char *file = r->db->schema->file;
    nf_strings paths = nf_backups_list(r->db->home, file);
    const bool were_deleted = r->main.state == NF_DB_MISSING && r->spare.state == NF_DB_MISSING;
    if (were_deleted && paths.count > 0 && r->purpose != NF_TO_RESTORE) {
        nf_warn(r->problems, r->main.path,
                "this and its spare copy are missing, so a new one is started; \"notefall backup "
                "restore %.*s %.*s\" brings back what it held",
                NF_DATE_LENGTH, nf_path_name(paths.items[0]), (int)strcspn(file, "."), file);
    }
    for (size_t i = 0; !were_deleted && !r->backup.db && i < paths.count; i++) {
        r->backup = open_verified(r->db, nf_string_copy(paths.items[i]));
        if (!nf_db_file_is_intact(&r->backup)) {
            nf_db_file_close(&r->backup);
        }
    }
    nf_strings_free(&paths);
}

// From the oldest file to the newest, so that the newest sound row wins. An intact main file comes
// first instead, since its spare may lag.
static bool gather(const repair *r, nf_db *into)
{
    bool ok;
    if (nf_db_file_is_intact(&r->main)) {
        ok = salvage(r, into, &r->main) &&
             (!r->db->schema->is_append_only || salvage(r, into, &r->spare));
    } else {
        ok = salvage(r, into, &r->backup) && salvage(r, into, &r->spare) &&
             salvage(r, into, &r->main);
    }
    if (!ok) {
        nf_db_set_damaged(into); // So that a part is not committed as the whole.
    }
    nf_db_set_changes(into, r->spare.changes + 1);
    nf_db_commit(into);
    return ok;
}

// What takes the place of a main file that is not intact. The caller frees it.
static char *describe_source(const repair *r)
{
    if (nf_db_file_is_intact(&r->spare)) {
        return nf_string_copy("its spare copy takes its place");
    }
    char *backup = r->backup.db ? nf_string_printf("the backup of %.*s and ", NF_DATE_LENGTH,
                                                   nf_path_name(r->backup.path))
                                : nf_string_copy("");
    char *text = nf_string_printf("there is no sound spare copy, so it is made again from %swhat "
                                  "can still be read. Something may be lost",
                                  backup);
    free(backup);
    return text;
}

static bool has_lost_a_file(const repair *r)
{
    return r->main.state == NF_DB_DAMAGED ||
           (r->main.state == NF_DB_MISSING && r->spare.state != NF_DB_MISSING);
}

static void report_rebuilding(const repair *r, const char *aside, bool is_whole, const char *source)
{
    char *fault =
        aside ? nf_string_printf("damaged; it is kept as %s, and", nf_path_name(aside))
              : nf_string_printf("%s, and", r->main.state == NF_DB_MISSING ? "missing" : "damaged");
    if (is_whole) {
        nf_warn(r->problems, r->main.path, "this is %s %s", fault, source);
    } else {
        nf_fail(r->problems, r->main.path, "this is %s %s", fault, source);
    }
    free(fault);
}

// The file of an earlier version is kept too, for going back to that release.
static char *name_aside(const nf_db_file *file)
{
    if (file->state == NF_DB_MISSING) {
        return NULL;
    }
    return nf_unused_name(file->path, file->state == NF_DB_OUTDATED ? "old" : "damaged");
}

// Writes a new main file and opens it. Returns false if it could not read, or with the cause in
// `found` if it could not write.
static bool rebuild_on_disk(repair *r, const char *aside, nf_problems *found)
{
    char *draft_path = nf_db_draft_path(r->main.path);
    nf_db *draft = nf_db_create(draft_path, r->db->schema, r->db->cancelled);
    free(draft_path);
    const bool was_read = gather(r, draft);
    if (!nf_db_failure(draft)) {
        disconnect(&r->main);
    }
    return nf_db_install(draft, r->main.path, aside, was_read ? found : NULL);
}

static nf_db *rebuild_in_memory(const repair *r)
{
    nf_db *db = nf_db_create(NF_DB_IN_MEMORY, r->db->schema, r->db->cancelled);
    if (!gather(r, db)) {
        nf_db_close(db);
        return NULL;
    }
    return db;
}

// Returns whether the main file is now sound. If not, it sets *in_memory where it can.
static bool rebuild(repair *r, nf_db **in_memory)
{
    const bool is_whole = nf_db_file_is_intact(&r->main) || nf_db_file_is_intact(&r->spare);
    if (!is_whole) {
        find_backup(r);
    }
    r->is_salvaged = !is_whole;
    r->disagreed = r->db->schema->is_append_only && r->main.state == NF_DB_OUTDATED &&
                   r->spare.state == NF_DB_OUTDATED &&
                   nf_db_files_disagree(&r->main, &r->spare, r->db->schema);
    nf_problems found = {0};
    char *source = describe_source(r);
    char *aside = name_aside(&r->main);
    const bool has_lost = has_lost_a_file(r);
    const bool is_written = rebuild_on_disk(r, aside, &found);
    if (has_lost) {
        report_rebuilding(r, is_written ? aside : NULL, is_whole, source);
    }
    free(aside);
    free(source);
    if (is_written) {
        r->main = open_verified(r->db, r->main.path);
        if (has_lost && is_whole) {
            report_restored(r, r->main.rows);
        } else if (has_lost) {
            report_remaining(r);
        }
        return r->main.state == NF_DB_SOUND || fail_to_read(&r->main, r->problems);
    }
    if (r->main.db || r->main.state == NF_DB_MISSING) {
        *in_memory = found.list.count > 0 ? rebuild_in_memory(r) : NULL;
        warn_of(r, r->main.path, "nothing can be saved in this", &found);
    }
    nf_problems_move(&found, r->problems);
    return false;
}

// ---- The spare and the backups

// Returns false if it could not tell whether `from` has rows that the main file lacks.
static bool merge(repair *r, const nf_db_file *from)
{
    nf_db *db = r->main.db;
    nf_db_begin(db);
    const bool ok = salvage(r, db, from);
    nf_db_commit(db);
    if (!nf_db_check(db, r->problems)) {
        return false;
    }
    nf_db_file_verify(&r->main, r->db->schema);
    return ok && r->main.state == NF_DB_SOUND;
}

static void report_new_spare(const repair *r, const char *aside, bool was_lost)
{
    const char *path = r->spare.path;
    const char *file = r->db->schema->file;
    if (r->disagreed) {
        nf_warn(r->problems, path,
                "this and %s differ in a %s, and version 1.0.0 kept no checksum to tell which is "
                "right, so one may be wrong or listed twice; this is kept as %s",
                file, r->db->schema->row_name, nf_path_name(aside));
    } else if (r->spare.state == NF_DB_DAMAGED && r->is_salvaged) {
        nf_warn(r->problems, path,
                "this was damaged too, and is kept as %s; the new spare has only what %s now has",
                nf_path_name(aside), file);
    } else if (r->spare.state == NF_DB_DAMAGED || was_lost) {
        nf_warn(r->problems, path, "this was %s, and has been made again",
                was_lost ? "missing" : "damaged");
    }
}

// After a migration that was interrupted, it is too late to tell whether the two disagreed.
static bool must_keep_spare(const repair *r, bool main_was_sound)
{
    return r->spare.state == NF_DB_DAMAGED || r->disagreed ||
           (main_was_sound && r->spare.state == NF_DB_OUTDATED && r->db->schema->is_append_only);
}

static void update_spare(repair *r, bool main_was_sound)
{
    nf_db_file *spare = &r->spare;
    if (spare->state == NF_DB_SOUND && spare->digest == r->main.digest &&
        spare->changes == r->main.changes) {
        return;
    }
    nf_problems found = {0};
    const bool was_lost = main_was_sound && r->main.all_rows > 0 && spare->state == NF_DB_MISSING;
    const int64_t rows = r->main.rows;
    char *aside = must_keep_spare(r, main_was_sound) ? name_aside(spare) : NULL;
    if (can_read(spare, &found) && (!r->db->schema->is_append_only || merge(r, spare))) {
        report_restored(r, r->main.rows - rows);
        disconnect(spare);
        if (nf_db_install_copy(r->main.db, spare->path, aside, r->db->cancelled, &found)) {
            report_new_spare(r, aside, was_lost);
        }
    }
    warn_of(r, spare->path, "the spare copy is out of date", &found);
    free(aside);
}

// None is made of nothing, or of what the last one holds.
static bool needs_backup(const repair *r, const char *path)
{
    if (r->main.digest == 0 || nf_file_stat(path).kind != NF_FILE_NONE) {
        return false;
    }
    nf_strings paths = nf_backups_list(r->db->home, r->db->schema->file);
    nf_db_file last = {0};
    if (paths.count > 0) {
        last = open_verified(r->db, nf_string_copy(paths.items[0]));
    }
    const bool is_same = nf_db_file_is_intact(&last) && last.digest == r->main.digest;
    nf_db_file_close(&last);
    nf_strings_free(&paths);
    return !is_same;
}

static void back_up(const repair *r)
{
    nf_problems found = {0};
    char *path = nf_backup_path_today(r->db->home, r->db->schema->file);
    if (needs_backup(r, path) &&
        nf_db_install_copy(r->main.db, path, NULL, r->db->cancelled, &found)) {
        nf_backups_prune(r->db->home, r->db->schema->file);
    }
    warn_of(r, r->main.path, "today's backup was not made", &found);
    free(path);
}

// ---- The whole check

static bool resume_install(const nf_player_db *db, nf_problems *problems)
{
    char *path = nf_path_join(db->home, db->schema->file);
    const bool ok = nf_db_resume_install(path, db->schema, problems);
    free(path);
    return ok;
}

// Takes the connection from a file.
static nf_db *take_db(nf_db_file *file)
{
    nf_db *db = file->db;
    file->db = NULL;
    return db;
}

nf_repaired nf_repair(const nf_player_db *db, nf_repair_purpose purpose, nf_problems *problems)
{
    nf_repaired result = {NULL, false};
    if (!resume_install(db, problems)) {
        return result;
    }
    repair r = open_files(db, problems);
    r.purpose = purpose;
    const bool was_sound = r.main.state == NF_DB_SOUND;
    result.is_on_disk = was_sound || (can_read(&r.main, problems) && can_read(&r.spare, problems) &&
                                      rebuild(&r, &result.db));
    if (result.is_on_disk) {
        update_spare(&r, was_sound);
        if (purpose == NF_TO_CHECK && r.main.state == NF_DB_SOUND) {
            back_up(&r);
        }
        result.db = take_db(&r.main);
    } else if (r.main.state == NF_DB_UNREADABLE && r.spare.state == NF_DB_SOUND) {
        result.db = take_db(&r.spare);
    }
    close_files(&r);
    return result;
}

static bool replace_with_backup(repair *r)
{
    char *draft_path = nf_db_draft_path(r->main.path);
    char *aside = nf_unused_name(r->main.path, "replaced");
    nf_db *draft = nf_db_create(draft_path, r->db->schema, NULL);
    if (!salvage(r, draft, &r->backup)) {
        nf_db_set_damaged(draft);
    }
    nf_db_set_changes(draft, r->spare.changes + 1);
    nf_db_commit(draft);
    disconnect(&r->main);
    const bool ok = nf_db_install(draft, r->main.path, aside, r->problems);
    r->main = open_verified(r->db, r->main.path);
    free(aside);
    free(draft_path);
    return ok && r->main.state == NF_DB_SOUND;
}

bool nf_repair_from_backup(const nf_player_db *db, const char *backup, int64_t *added,
                           nf_problems *problems)
{
    repair r = open_files(db, problems);
    r.backup = open_verified(db, nf_string_copy(backup));
    bool ok = can_read(&r.backup, problems) && can_read(&r.main, problems) &&
              (nf_db_file_is_intact(&r.backup) ||
               nf_fail(problems, backup, "this is damaged or gone; choose an earlier date"));
    const int64_t rows = r.main.rows;
    ok = ok && (db->schema->is_append_only ? merge(&r, &r.backup) : replace_with_backup(&r));
    *added = db->schema->is_append_only ? r.main.rows - rows : 0;
    if (ok) {
        update_spare(&r, false);
    }
    close_files(&r);
    return ok;
}
