// The editor's autosave folder for one chart file, editor/NAME HASH/ in the player's folder. It
// holds the journal, declined journals and backups. One copy of the game at a time may have it
// open. If it cannot be written to, that is only a warning, and never stops the editing.
#pragma once
#include "formats/journal/journal.h"
#include "os/job.h"
#include "os/tree.h"

typedef struct nf_autosave {
    char *folder, *journal_path;
    nf_folder_lock lock;
    nf_text unwritten; // The end of the journal. Add to it, and flush.
    size_t written;    // What comes before that in the file. If 0, a flush starts a new file.
    bool is_failing, has_backed_up;
    nf_job *sync_job; // It waits for the disk, so that an edit does not.
    atomic_bool is_unsynced, sync_has_failed;
} nf_autosave;

// `chart_path` is resolved. False if another copy of the game has the folder open. Close it
// whatever the result, and do not move the struct until then.
bool nf_autosave_open(nf_autosave *autosave, const char *home, const char *chart_path,
                      nf_problems *problems);
void nf_autosave_close(nf_autosave *autosave);

// Writes `unwritten` and starts syncing it. A failed write is tried again at the next flush.
void nf_autosave_flush(nf_autosave *autosave, nf_problems *problems);
// Waits for the disk, and returns whether all that was added is on it.
bool nf_autosave_wait(nf_autosave *autosave);
// Drops all that was added. The old file stays until the next flush has replaced it.
void nf_autosave_restart(nf_autosave *autosave);
// Starts a sync if a flush came just as the last one was ending. Closing does the same.
void nf_autosave_poll(nf_autosave *autosave);
// Leaves `out` zeroed unless there is a journal that can be read.
void nf_autosave_recover(const nf_autosave *autosave, nf_recovery *out, nf_problems *problems);
void nf_autosave_set_journal_aside(const nf_autosave *autosave);
void nf_autosave_delete_journal(const nf_autosave *autosave);

// Writes a backup of the chart, unless one has been written since opening.
void nf_autosave_back_up(nf_autosave *autosave, const nf_text *chart);
