// The editor's journal: a line of JSON, a chart file, and then a line of JSON for each edit and
// each save since that chart. It only ever grows at the end, so an interrupted write can damage
// only the last line.
#pragma once
#include "base/problems.h"
#include "edit/edit.h"

enum { NF_JOURNAL_FORMAT = 3, NF_MAX_JOURNAL_MIB = 1024 };

// Each adds to `out`. `path` is where the work is saved, and `disk_hash` is that of what is there.
// `base` has `unsaved_edits` that are not.
void nf_journal_begin(nf_text *out, const char *path, uint64_t disk_hash, const nf_text *base,
                      size_t unsaved_edits);
void nf_journal_add_edit(nf_text *out, const nf_edit *edit);
void nf_journal_add_save(nf_text *out, uint64_t disk_hash);

// The state recovered by replaying a journal.
typedef struct nf_recovery {
    nf_edit_buffer buffer;
    char *path;
    uint64_t disk_hash, saved_version; // As of the last save, which may be before the base.
    size_t unsaved_edits;
    int format;
    size_t whole_bytes; // The journal's length, without any damaged end.
} nf_recovery;

// Replays up to the first damaged line. Free `out` whatever the result.
bool nf_journal_replay(const char *name, const nf_text *bytes, nf_recovery *out,
                       nf_problems *problems);
void nf_recovery_free(nf_recovery *recovery);

// For a chart that has moved. The caller frees the results.
char *nf_journal_read_path(const nf_text *bytes); // NULL if its first line is damaged.
nf_text nf_journal_with_path(const nf_text *bytes, const char *path); // Empty likewise.
// Whether it starts from the same chart as `fresh`, which has no edits.
bool nf_journal_has_same_base(const nf_text *bytes, const nf_text *fresh);
