// What the editor keeps about one chart file, in editor/NAME HASH/ in the player's folder: its
// journal, journals that were turned down, and backups. One copy of the game at a time may sit
// there. A desk that cannot be written to is only a warning, and never stops the editing.
#pragma once
#include "formats/journal/journal.h"
#include "os/thread.h"
#include "os/tree.h"

typedef struct nf_autosave {
    char *folder, *journal_path;
    nf_folder_lock lock;
    nf_text unwritten; // The end of the journal. Add to it, and flush.
    size_t written;    // What comes before that in the file. If 0, a flush starts a new file.
    bool is_failing, has_backed_up;
    nf_thread *syncer; // It waits for the disk, so that an edit does not.
    nf_wakeup *wakeup;
    atomic_bool is_unsynced, is_leaving;
} nf_autosave;

// `chart_path` is resolved. False if another copy has the desk. Leave it whatever the result,
// and do not move it meanwhile.
bool nf_autosave_open(nf_autosave *autosave, const char *home, const char *chart_path,
                      nf_problems *problems);
void nf_autosave_close(nf_autosave *autosave);

// What the disk refuses is tried again at the next flush.
void nf_autosave_flush(nf_autosave *autosave, nf_problems *problems);
// Leaves `out` zeroed unless the journal holds unsaved work.
void nf_autosave_recover(const nf_autosave *autosave, nf_recovery *out, nf_problems *problems);
void nf_autosave_set_journal_aside(const nf_autosave *autosave);
void nf_autosave_delete_journal(const nf_autosave *autosave);

// Keeps a version of the chart, if this is the first offered since the desk was taken.
void nf_autosave_back_up(nf_autosave *autosave, const nf_text *chart);
