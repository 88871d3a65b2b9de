#include "store/editor/autosave.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "os/file.h"
#include "os/path.h"

#include <inttypes.h>

enum { BACKUPS = 5, MAX_NAME_BYTES = 120 };

// It also covers the writes that are made while it runs, since a dialog may hold up the next poll.
static void sync_job(void *context, nf_progress *progress, nf_problems *problems)
{
    (void)progress;
    (void)problems;
    nf_autosave *autosave = context;
    while (atomic_exchange(&autosave->is_unsynced, false)) {
        if (!nf_file_sync(autosave->journal_path, NULL)) {
            autosave->sync_has_failed = true;
        }
    }
}

void nf_autosave_poll(nf_autosave *autosave)
{
    if (nf_job_is_done(autosave->sync_job)) {
        nf_job_finish(&autosave->sync_job, NULL);
    }
    if (!autosave->sync_job && autosave->is_unsynced) {
        autosave->sync_job = nf_job_start(sync_job, autosave, NF_JOB_NORMAL);
    }
}

bool nf_autosave_open(nf_autosave *autosave, const char *home, const char *chart_path,
                      nf_problems *problems)
{
    const char *name = nf_path_name(chart_path);
    char *folder =
        nf_string_printf("%s/editor/%.*s %016" PRIx64, home, (int)nf_utf8_fit(name, MAX_NAME_BYTES),
                         name, nf_hash_string(NF_HASH_START, chart_path));
    nf_folder_create(folder, NULL);
    const atomic_bool no_wait = true;
    *autosave = (nf_autosave){.folder = folder,
                              .journal_path = nf_path_join(folder, "journal"),
                              .lock = nf_folder_lock_acquire(folder, &no_wait)};
    return !autosave->lock.is_held_elsewhere ||
           nf_fail(problems, chart_path, "this is open in another copy of the editor");
}

bool nf_autosave_wait(nf_autosave *autosave)
{
    while (nf_job_finish(&autosave->sync_job, NULL)) {
        nf_autosave_poll(autosave);
    }
    return autosave->unwritten.count == 0 && !autosave->sync_has_failed;
}

void nf_autosave_close(nf_autosave *autosave)
{
    nf_autosave_wait(autosave);
    if (!autosave->lock.is_held_elsewhere) {
        nf_folder_delete_if_empty(autosave->folder);
    }
    nf_folder_lock_release(autosave->lock);
    free(autosave->unwritten.items);
    free(autosave->journal_path);
    free(autosave->folder);
}

// ---- The journal

void nf_autosave_restart(nf_autosave *autosave)
{
    autosave->written = autosave->unwritten.count = 0;
}

// The folder may have been impossible to make when the disk was full.
static bool start_file(nf_autosave *autosave, nf_problems *problems)
{
    const nf_text *text = &autosave->unwritten;
    nf_autosave_wait(autosave);
    autosave->sync_has_failed = false;
    return nf_folder_create(autosave->folder, problems) &&
           nf_file_write(autosave->journal_path, text->items, text->count, problems);
}

void nf_autosave_flush(nf_autosave *autosave, nf_problems *problems)
{
    nf_problems found = {0};
    nf_text *text = &autosave->unwritten;
    const bool ok = autosave->written ? nf_file_extend(autosave->journal_path, autosave->written,
                                                       text->items, text->count, &found)
                                      : start_file(autosave, &found);
    if (ok) {
        autosave->written += text->count;
        text->count = 0;
        autosave->is_unsynced = true;
        nf_autosave_poll(autosave);
    } else if (!autosave->is_failing) {
        nf_warn(problems, NULL,
                "edits are not being journalled (%s), so a crash would lose any not saved",
                nf_problems_worst(&found)->message);
    }
    autosave->is_failing = !ok;
    nf_problems_clear(&found);
}

void nf_autosave_set_journal_aside(const nf_autosave *autosave)
{
    char *name = nf_unused_name(autosave->journal_path, "discarded");
    nf_file_rename(autosave->journal_path, name, NULL);
    free(name);
}

void nf_autosave_delete_journal(const nf_autosave *autosave)
{
    nf_tree_delete(autosave->journal_path);
}

void nf_autosave_recover(const nf_autosave *autosave, nf_recovery *out, nf_problems *problems)
{
    if (nf_file_stat(autosave->journal_path).kind == NF_FILE_NONE) {
        return;
    }
    nf_text bytes = {0};
    nf_problems found = {0};
    const bool ok = nf_file_read(autosave->journal_path, NF_MAX_JOURNAL_MIB, &bytes, &found) &&
                    nf_journal_replay(autosave->journal_path, &bytes, out, &found);
    if (found.list.count > 0) { // Keep it, for repair by hand.
        char *copy = nf_unused_name(autosave->journal_path, "damaged");
        nf_warn(problems, copy, "%s", nf_problems_worst(&found)->message);
        (void)(ok ? nf_file_write(copy, bytes.items, bytes.count, &found)
                  : nf_file_rename(autosave->journal_path, copy, &found));
        free(copy);
    }
    if (!ok) {
        nf_recovery_free(out);
    }
    nf_problems_clear(&found);
    free(bytes.items);
}

// ---- Backups

// A failure is not reported, since the save itself does not depend on it.
void nf_autosave_back_up(nf_autosave *autosave, const nf_text *chart)
{
    if (autosave->has_backed_up) {
        return;
    }
    char *fresh = nf_path_join(autosave->folder, "backup-0.json");
    autosave->has_backed_up = nf_file_write(fresh, chart->items, chart->count, NULL);
    char *older = nf_string_printf("%s/backup-%d.json", autosave->folder, BACKUPS);
    for (int number = BACKUPS - 1; autosave->has_backed_up && number >= 0; number--) {
        char *newer = nf_string_printf("%s/backup-%d.json", autosave->folder, number);
        nf_file_rename(newer, older, NULL);
        free(older);
        older = newer;
    }
    free(older);
    free(fresh);
}
