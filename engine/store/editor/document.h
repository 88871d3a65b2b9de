// A chart file that is open in the editor. No function here loses anyone's work: each edit is
// in the journal before it is shown, and whatever a save or a reload would replace is kept.
#pragma once
#include "os/file_watch.h"
#include "store/editor/autosave.h"

enum { NF_MAX_UNDO_MIB = 256 };

// Read the fields freely; change them only through the functions.
typedef struct nf_document {
    nf_edit_buffer buffer;
    char *path;        // Where it is saved: never the original, if that was imported.
    nf_recovery offer; // Unsaved work from last time, if it has a path. Resolve it before editing.
    bool is_imported;
    int opened_chart;     // The first that came from the file that was opened, and not from its
                          // neighbours.
    bool changed_on_disk; // The file has changed outside since it was read or saved.
    bool is_deleted;      // It has been deleted.
    bool folder_is_gone;  // Its folder has been moved or deleted, so saving fails.
    bool loses_style;     // Saving will drop comments or rows.

    char *origin; // The file that was opened, resolved.
    nf_autosave autosave;
    uint64_t disk_hash; // The hash of the file as we left it; 0 if it was not there.
    uint64_t saved_version;
    size_t unsaved_edits;
    nf_file_watch watch;
    // The journal can replay undoing and redoing only between these steps, counting dropped ones.
    size_t oldest_step, newest_step;
    size_t journal_limit; // In bytes. Past it, the journal starts again from the song as it is.
    size_t undo_limit;    // In bytes. Past it, the oldest steps are dropped.
    char *home;
    nf_strings known_siblings; // What lay beside its folder, and so is not that folder renamed.
} nf_document;

// `path` may be a song's folder. NULL on failure.
nf_document *nf_document_open(const char *home, const char *path, nf_problems *problems);
// Unsaved edits stay in the journal, to be offered next time, unless they are `discarded`. Returns
// false if they could not be written there, and so are lost.
bool nf_document_close(nf_document *document, bool discarded);
// Whether every edit is on the disk, in the file or in the journal. It tries a failed write again.
bool nf_document_ensure_on_disk(nf_document *document);

// Declined work is set aside, not deleted.
void nf_document_resolve_recovery(nf_document *document, bool accepted);
// Returns NULL, or why the edit was refused. Journal problems go in `problems`.
const char *nf_document_edit(nf_document *document, const nf_edit *edit, nf_problems *problems);
bool nf_document_is_saved(const nf_document *document);

// Both update `changed_on_disk` and `folder_is_gone`. The first returns whether the file has just
// changed outside. If the folder has been renamed where it lies, they change `path` to follow it.
bool nf_document_poll(nf_document *document, int64_t wall_us);
void nf_document_check_disk(nf_document *document);

// Each sets *kept to the name of the copy that it made beside the file, which the caller frees, or
// to NULL. A save keeps the file that it replaces if that changed on disk or loses style; a reload
// keeps the unsaved work.
bool nf_document_save(nf_document *document, char **kept, nf_problems *problems);
bool nf_document_reload(nf_document *document, char **kept, nf_problems *problems);
