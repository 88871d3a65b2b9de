#include "store/editor/orphans.h"

#include "os/file.h"
#include "os/path.h"

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

// An import that was never saved has no file, so its folder must be gone. A journal cannot hold a
// name that is not UTF-8, so such a file only seems to be gone.
static bool is_orphan(const nf_text *journal, bool has_file)
{
    char *path = nf_journal_read_path(journal);
    if (!path) {
        return false;
    }
    char *folder = nf_path_folder(path);
    const bool is_gone = nf_file_stat(has_file ? path : folder).kind == NF_FILE_NONE &&
                         !strstr(path, REPLACEMENT_CHARACTER);
    free(folder);
    free(path);
    return is_gone;
}

static bool has_work_on(const nf_text *journal, uint64_t disk_hash)
{
    nf_recovery recovery;
    const bool has_work = nf_journal_replay("", journal, &recovery, NULL) &&
                          recovery.disk_hash == disk_hash &&
                          recovery.saved_version != nf_edit_buffer_version(&recovery.buffer);
    nf_recovery_free(&recovery);
    return has_work;
}

static bool move_journal(const nf_text *journal, const char *from, const char *to,
                         const char *chart_path, nf_problems *problems)
{
    nf_problems found = {0};
    nf_text moved = nf_journal_with_path(journal, chart_path);
    const bool ok = nf_file_write(to, moved.items, moved.count, &found);
    if (ok) {
        nf_tree_delete(from);
    } else {
        nf_warn(problems, chart_path,
                "this has unsaved work from before it was moved, which cannot be offered yet: %s",
                nf_problems_worst(&found)->message);
    }
    nf_problems_clear(&found);
    free(moved.items);
    return ok;
}

static bool adopt_from(const nf_autosave *autosave, const char *folder, const char *path,
                       uint64_t disk_hash, nf_problems *problems)
{
    char *journal_path = nf_path_join(folder, nf_path_name(autosave->journal_path));
    bool is_adopted = false;
    if (nf_file_stat(journal_path).kind == NF_FILE_REGULAR) {
        const atomic_bool no_wait = true;
        const nf_folder_lock lock = nf_folder_lock_acquire(folder, &no_wait);
        nf_text journal = {0};
        is_adopted = !lock.is_held_elsewhere &&
                     nf_file_read(journal_path, NF_MAX_JOURNAL_MIB, &journal, NULL) &&
                     is_orphan(&journal, disk_hash != 0) &&
                     (disk_hash || nf_journal_has_same_base(&journal, &autosave->unwritten)) &&
                     has_work_on(&journal, disk_hash) &&
                     move_journal(&journal, journal_path, autosave->journal_path, path, problems);
        free(journal.items);
        nf_folder_lock_release(lock);
    }
    free(journal_path);
    return is_adopted;
}

bool nf_adopt_orphaned_journal(const nf_autosave *autosave, const char *path, uint64_t disk_hash,
                               nf_problems *problems)
{
    if (nf_file_stat(autosave->journal_path).kind != NF_FILE_NONE) {
        return false;
    }
    char *parent = nf_path_folder(autosave->folder);
    nf_strings names = {0};
    nf_folder_list(parent, &names, NULL);
    bool is_adopted = false;
    for (size_t i = 0; !is_adopted && i < names.count; i++) {
        char *folder = nf_path_join(parent, names.items[i]);
        is_adopted = adopt_from(autosave, folder, path, disk_hash, problems);
        free(folder);
    }
    nf_strings_free(&names);
    free(parent);
    return is_adopted;
}
