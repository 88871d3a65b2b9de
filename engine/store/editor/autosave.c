#include "store/editor/autosave.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "os/file.h"
#include "os/path.h"

#include <inttypes.h>

enum { BACKUPS = 5, MAX_NAME_BYTES = 120 };

static void sync_when_asked(void *context)
{
    nf_desk *desk = context;
    for (bool is_leaving = false; !is_leaving;) {
        nf_bell_wait(desk->bell, 3600 * NF_SECOND);
        is_leaving = desk->is_leaving;
        if (atomic_exchange(&desk->is_unsynced, false)) {
            nf_file_sync(desk->journal_path);
        }
    }
}

bool nf_desk_take(nf_desk *desk, const char *home, const char *chart_path, nf_problems *problems)
{
    const char *name = nf_path_name(chart_path);
    char *folder =
        nf_string_printf("%s/editor/%.*s %016" PRIx64, home, (int)nf_utf8_fit(name, MAX_NAME_BYTES),
                         name, nf_hash_string(NF_HASH_START, chart_path));
    nf_folder_create(folder, NULL);
    const atomic_bool at_once = true;
    *desk = (nf_desk){.folder = folder,
                      .journal_path = nf_path_join(folder, "journal"),
                      .lock = nf_folder_lock_take(folder, &at_once)};
    desk->bell = nf_bell_create();
    desk->syncer = nf_thread_start(sync_when_asked, desk);
    return !desk->lock.is_taken ||
           nf_fail(problems, chart_path, "this is open in another copy of the editor");
}

void nf_desk_leave(nf_desk *desk)
{
    desk->is_leaving = true;
    nf_bell_ring(desk->bell);
    nf_thread_join(desk->syncer);
    nf_bell_destroy(desk->bell);
    if (!desk->lock.is_taken) {
        nf_folder_delete_if_empty(desk->folder);
    }
    nf_folder_lock_release(desk->lock);
    free(desk->unwritten.items);
    free(desk->journal_path);
    free(desk->folder);
}

// ---- The journal

void nf_desk_flush(nf_desk *desk, nf_problems *problems)
{
    nf_problems said = {0};
    nf_text *text = &desk->unwritten;
    const bool ok =
        desk->written
            ? nf_file_extend(desk->journal_path, desk->written, text->items, text->count, &said)
            : nf_file_write(desk->journal_path, text->items, text->count, &said);
    if (ok) {
        desk->written += text->count;
        text->count = 0;
        desk->is_unsynced = true;
        nf_bell_ring(desk->bell);
    } else if (!desk->is_failing) {
        nf_warn(problems, NULL, "edits are not being journalled (%s), so save often",
                nf_problems_worst(&said)->message);
    }
    desk->is_failing = !ok;
    nf_problems_clear(&said);
}

void nf_desk_set_journal_aside(const nf_desk *desk)
{
    char *name = nf_unused_name(desk->journal_path, "discarded");
    nf_file_rename(desk->journal_path, name, NULL);
    free(name);
}

void nf_desk_delete_journal(const nf_desk *desk)
{
    nf_tree_delete(desk->journal_path);
}

void nf_desk_recover(const nf_desk *desk, nf_recovery *out, nf_problems *problems)
{
    if (nf_file_stat(desk->journal_path).kind == NF_FILE_NONE) {
        return;
    }
    nf_text bytes = {0};
    nf_problems said = {0};
    const bool ok = nf_file_read(desk->journal_path, NF_MAX_JOURNAL_MIB, &bytes, &said) &&
                    nf_journal_replay(desk->journal_path, &bytes, out, &said);
    if (said.list.count > 0) { // Someone may yet make more of it than we can.
        char *copy = nf_unused_name(desk->journal_path, "damaged");
        nf_warn(problems, copy, "%s", nf_problems_worst(&said)->message);
        (void)(ok ? nf_file_write(copy, bytes.items, bytes.count, &said)
                  : nf_file_rename(desk->journal_path, copy, &said));
        free(copy);
    }
    if (!ok || out->saved_version == nf_draft_version(&out->draft)) {
        nf_recovery_free(out);
    }
    nf_problems_clear(&said);
    free(bytes.items);
}

// ---- Backups

// It is a courtesy, so failure is silent.
void nf_desk_back_up(nf_desk *desk, const nf_text *chart)
{
    if (desk->has_backed_up) {
        return;
    }
    char *older = nf_string_printf("%s/backup-%d.json", desk->folder, BACKUPS);
    for (int number = BACKUPS - 1; number > 0; number--) {
        char *newer = nf_string_printf("%s/backup-%d.json", desk->folder, number);
        nf_file_rename(newer, older, NULL);
        free(older);
        older = newer;
    }
    desk->has_backed_up = nf_file_write(older, chart->items, chart->count, NULL);
    free(older);
}
