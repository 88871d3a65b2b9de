#include "store/editor/document.h"

#include "base/hash.h"
#include "files/archive.h"
#include "files/bundled_data.h"
#include "files/schema_file.h"
#include "files/song_file.h"
#include "formats/json/read.h"
#include "formats/json/write.h"
#include "os/path.h"
#include "store/editor/import.h"
#include "store/editor/orphans.h"

static uint64_t hash_of(const nf_text *bytes)
{
    uint64_t hash = NF_HASH_START;
    NF_EACH (const char, byte, *bytes) {
        hash = nf_hash_byte(hash, (uint8_t)*byte);
    }
    return hash;
}

// Returns its hash, or 0 if it cannot be read. The caller frees `out`.
static uint64_t read_disk(const char *path, nf_text *out)
{
    const bool read = nf_file_stat(path).kind == NF_FILE_REGULAR &&
                      nf_file_read(path, NF_MAX_CHART_MIB, out, NULL);
    return read ? hash_of(out) : 0;
}

// ---- The journal

static size_t current_step(const nf_document *document)
{
    return document->buffer.dropped + document->buffer.done;
}

// `base` is the song as it is now. The journal is written at the next flush.
static void restart_journal(nf_document *document, const nf_text *base)
{
    enum { LEAST_LIMIT = 4 << 20, TIMES_THE_BASE = 4 };
    nf_autosave_restart(&document->autosave);
    const bool is_saved = nf_edit_buffer_version(&document->buffer) == document->saved_version;
    nf_journal_begin(&document->autosave.unwritten, document->path, document->disk_hash, base,
                     is_saved ? 0 : NF_MAX(document->unsaved_edits, 1));
    document->oldest_step = document->newest_step = current_step(document);
    document->journal_limit = LEAST_LIMIT + TIMES_THE_BASE * base->count;
}

// A song that is too large to read back cannot be a base, so that journal is left to grow.
static bool compact_journal(nf_document *document)
{
    nf_text base = nf_json_chart_write(&document->buffer.song);
    const bool fits = base.count <= (size_t)NF_MAX_CHART_MIB << 20;
    if (fits) {
        restart_journal(document, &base);
    }
    free(base.items);
    return fits;
}

static void add_to_journal(nf_document *document, const nf_edit *edit)
{
    const nf_autosave *autosave = &document->autosave;
    const size_t step = current_step(document);
    if (edit->kind != NF_EDIT_UNDO && edit->kind != NF_EDIT_REDO) {
        document->newest_step = step;
    }
    const bool can_append = step >= document->oldest_step && step <= document->newest_step &&
                            !autosave->sync_has_failed &&
                            autosave->written + autosave->unwritten.count < document->journal_limit;
    if (can_append || !compact_journal(document)) {
        nf_journal_add_edit(&document->autosave.unwritten, edit);
    }
}

// After a failed sync the system may have dropped what was written, so all is written again.
bool nf_document_ensure_on_disk(nf_document *document)
{
    if (nf_document_is_saved(document) || nf_autosave_wait(&document->autosave)) {
        return true;
    }
    if (document->autosave.sync_has_failed) {
        compact_journal(document);
    }
    nf_autosave_flush(&document->autosave, NULL);
    return nf_autosave_wait(&document->autosave);
}

// ---- Opening

// Starts a new history from the text of a chart. On failure the old one is kept.
static bool start_from(nf_document *document, const nf_text *base, uint64_t disk_hash,
                       nf_problems *problems)
{
    nf_song song = {0};
    if (nf_json_chart_read(&(nf_import){.name = disk_hash ? document->path : document->origin,
                                        .bytes = base,
                                        .problems = problems},
                           &song) != NF_READ_OK) {
        nf_song_free(&song);
        return false;
    }
    nf_edit_buffer_free(&document->buffer);
    document->buffer.song = song;
    document->disk_hash = disk_hash;
    document->saved_version = document->unsaved_edits = 0;
    document->changed_on_disk = false;
    document->loses_style = song.items[0].file_had.comments || song.items[0].file_had.rows;
    restart_journal(document, base);
    return true;
}

static bool can_save_in(const char *folder)
{
    return nf_folder_is_writable(folder) && !nf_is_installed_data(folder);
}

// Beside the original, or else among the player's own songs.
static char *import_save_path(const char *home, const char *origin)
{
    char *beside = nf_path_folder(origin);
    char *stem = nf_import_stem(origin);
    char *folder =
        can_save_in(beside) ? nf_string_copy(beside) : nf_string_printf("%s/songs/%s", home, stem);
    char *path = nf_unused_path(folder, stem, ".json");
    free(folder);
    free(stem);
    free(beside);
    return path;
}

static bool read_origin(nf_document *document, nf_problems *problems)
{
    nf_text base = {0};
    nf_song song = {0};
    bool ok = document->is_imported
                  ? nf_import_for_editing(document->origin, document->path, &song,
                                          &document->opened_chart, problems)
                  : nf_file_read(document->path, NF_MAX_CHART_MIB, &base, problems);
    if (ok && document->is_imported) {
        base = nf_json_chart_write(&song);
    }
    ok = ok && start_from(document, &base, document->is_imported ? 0 : hash_of(&base), problems);
    nf_song_free(&song);
    free(base.items);
    return ok;
}

static void free_document(nf_document *document)
{
    nf_autosave_close(&document->autosave);
    nf_edit_buffer_free(&document->buffer);
    nf_recovery_free(&document->offer);
    nf_strings_free(&document->known_siblings);
    free(document->home);
    free(document->origin);
    free(document->path);
    free(document);
}

// When the file is broken or gone, the journal is all that there is.
static bool read_or_recover(nf_document *document, nf_problems *problems)
{
    nf_autosave_recover(&document->autosave, &document->offer, problems);
    if (read_origin(document, problems)) {
        if (!document->offer.path && nf_adopt_orphaned_journal(&document->autosave, document->path,
                                                               document->disk_hash, problems)) {
            nf_autosave_recover(&document->autosave, &document->offer, problems);
        }
        if (document->offer.saved_version == nf_edit_buffer_version(&document->offer.buffer)) {
            nf_recovery_free(&document->offer);
        }
        return true;
    }
    if (!document->offer.path) {
        return false;
    }
    nf_warn(problems, document->origin, "this cannot be read, so here is your unsaved work on it");
    nf_document_resolve_recovery(document, true);
    return true;
}

// Lists what is in the folder above the file's own, and returns that folder. The caller frees both.
static char *list_siblings(const char *path, nf_strings *names)
{
    char *folder = nf_path_folder(path);
    char *parent = nf_path_folder(folder);
    nf_folder_list(parent, names, NULL);
    free(folder);
    return parent;
}

nf_document *nf_document_open(const char *home, const char *path, nf_problems *problems)
{
    if (nf_file_stat(path).kind == NF_FILE_FOLDER) {
        char *file = nf_file_to_edit_in(path, problems);
        nf_document *document = file ? nf_document_open(home, file, problems) : NULL;
        free(file);
        return document;
    }
    if (nf_is_archive(path) || nf_has_media_extension(path, NF_MEDIA_AUDIO)) {
        nf_fail(problems, path, "this is not a chart file; \"notefall %s\" makes one of it",
                nf_is_archive(path) ? "convert" : "new");
        return NULL;
    }
    nf_document *document = NF_NEW(nf_document);
    document->origin = nf_path_resolve(path);
    char *folder = nf_path_folder(document->origin);
    document->is_imported = nf_format_for(document->origin)->read != nf_json_chart_read ||
                            (nf_file_stat(folder).kind == NF_FILE_FOLDER && !can_save_in(folder));
    free(folder);
    document->path = document->is_imported ? import_save_path(home, document->origin)
                                           : nf_string_copy(document->origin);
    document->home = nf_string_copy(home);
    document->undo_limit = (size_t)NF_MAX_UNDO_MIB << 20;
    free(list_siblings(document->path, &document->known_siblings));
    document->watch = nf_file_watch_start(document->path);
    if (!nf_autosave_open(&document->autosave, home, document->origin, problems) ||
        !read_or_recover(document, problems)) {
        free_document(document);
        return NULL;
    }
    return document;
}

// The journal is JSON, so it cannot hold a name that is not UTF-8. Returns `ours` if the two differ
// only in such bytes.
static const char *original_bytes(const char *from_journal, const char *ours)
{
    nf_text a = {0};
    nf_text b = {0};
    nf_text_add_printable(&a, from_journal);
    nf_text_add_printable(&b, ours);
    const bool is_same = strcmp(a.items, b.items) == 0;
    free(a.items);
    free(b.items);
    return is_same ? ours : from_journal;
}

// Recovered work names its files from where it was to be saved, so it must still go there.
static void use_journal_path(nf_document *document, const char *from_journal)
{
    char *folder = nf_path_folder(from_journal);
    char *our_folder = nf_path_folder(document->path);
    char *path =
        nf_path_join(original_bytes(folder, our_folder),
                     original_bytes(nf_path_name(from_journal), nf_path_name(document->path)));
    free(our_folder);
    free(folder);
    free(document->path);
    document->path = path;
    document->is_imported = strcmp(path, document->origin) != 0;
}

void nf_document_resolve_recovery(nf_document *document, bool accepted)
{
    nf_recovery *offer = &document->offer;
    if (accepted) {
        nf_edit_buffer_free(&document->buffer);
        document->buffer = offer->buffer;
        offer->buffer = (nf_edit_buffer){0};
        use_journal_path(document, offer->path);
        document->disk_hash = offer->disk_hash;
        document->saved_version = offer->saved_version;
        document->autosave.written = offer->whole_bytes;
        document->autosave.unwritten.count = 0;
        document->unsaved_edits = offer->unsaved_edits;
        if (offer->format <
            NF_JOURNAL_FORMAT) { // The next edit starts a journal of today's format.
            document->journal_limit = 0;
        }
        document->oldest_step = 0;
        document->newest_step = document->buffer.steps.count;
        nf_document_check_disk(document);
    } else {
        nf_autosave_set_journal_aside(&document->autosave);
    }
    nf_recovery_free(offer);
}

bool nf_document_close(nf_document *document, bool discarded)
{
    const bool ok = discarded || nf_document_ensure_on_disk(document);
    nf_autosave_wait(&document->autosave);
    if (!document->offer.path && nf_document_is_saved(document)) {
        nf_autosave_delete_journal(&document->autosave);
    } else if (!document->offer.path && discarded) {
        nf_autosave_set_journal_aside(&document->autosave);
    }
    free_document(document);
    return ok;
}

// ---- Editing

const char *nf_document_edit(nf_document *document, const nf_edit *edit, nf_problems *problems)
{
    const char *refusal = nf_edit_buffer_apply(&document->buffer, edit);
    if (!refusal) {
        document->unsaved_edits++;
        add_to_journal(document, edit);
        // Replaying drops no steps, so it can follow every undo that is possible here.
        nf_edit_buffer_trim(&document->buffer, document->undo_limit);
        nf_autosave_flush(&document->autosave, problems);
    }
    return refusal;
}

bool nf_document_is_saved(const nf_document *document)
{
    return nf_edit_buffer_version(&document->buffer) == document->saved_version &&
           !document->is_deleted;
}

static bool is_folder_missing(const char *path)
{
    char *folder = nf_path_folder(path);
    const bool is_missing = nf_file_stat(folder).kind == NF_FILE_NONE;
    free(folder);
    return is_missing;
}

// The first save of an import may make a folder of its own, which is no use without the original's.
static bool is_folder_gone(const nf_document *document)
{
    return is_folder_missing(document->path) &&
           (document->disk_hash || is_folder_missing(document->origin));
}

static int against_name(const void *name, const void *wanted)
{
    return strcmp(*(char *const *)name, wanted);
}

static bool is_known_sibling(const nf_document *document, const char *name)
{
    const size_t rank = NF_UPPER_BOUND(document->known_siblings, name, against_name);
    return rank > 0 && against_name(&document->known_siblings.items[rank - 1], name) == 0;
}

// The file's path in the one new folder, beside where its own was, that has it unchanged; or NULL.
static char *find_in_renamed_folder(const nf_document *document)
{
    nf_strings names = {0};
    nf_strings found = {0};
    char *parent = list_siblings(document->path, &names);
    NF_EACH (char *, name, names) {
        char *path = nf_string_printf("%s/%s/%s", parent, *name, nf_path_name(document->path));
        nf_text bytes = {0};
        if (!is_known_sibling(document, *name) && read_disk(path, &bytes) == document->disk_hash) {
            NF_PUSH(found, nf_path_resolve(path));
        }
        free(bytes.items);
        free(path);
    }
    char *path = found.count == 1 ? nf_string_copy(found.items[0]) : NULL;
    nf_strings_free(&found);
    nf_strings_free(&names);
    free(parent);
    return path;
}

// Whether no other editor has it open, or has left work on it.
static bool is_unclaimed(const char *home, const char *path)
{
    nf_autosave autosave;
    const bool is_free = nf_autosave_open(&autosave, home, path, NULL) &&
                         nf_file_stat(autosave.journal_path).kind == NF_FILE_NONE;
    nf_autosave_close(&autosave);
    return is_free;
}

// The old journal is deleted only once the new one is on the disk.
static void move_to(nf_document *document, const char *path, const nf_text *base)
{
    char *old_journal = nf_string_copy(document->autosave.journal_path);
    free(document->path);
    free(document->origin);
    document->path = nf_string_copy(path);
    document->origin = nf_string_copy(path);
    nf_strings_free(&document->known_siblings);
    document->known_siblings = (nf_strings){0};
    free(list_siblings(path, &document->known_siblings));
    nf_autosave_close(&document->autosave);
    nf_autosave_open(&document->autosave, document->home, path, NULL);
    restart_journal(document, base);
    nf_autosave_flush(&document->autosave, NULL);
    if (nf_autosave_wait(&document->autosave)) {
        nf_tree_delete(old_journal);
    }
    free(old_journal);
}

static void follow_renamed_folder(nf_document *document)
{
    char *path = document->disk_hash && !document->offer.path && is_folder_gone(document)
                     ? find_in_renamed_folder(document)
                     : NULL;
    if (path && is_unclaimed(document->home, path)) {
        nf_text base = nf_json_chart_write(&document->buffer.song);
        if (base.count <= (size_t)NF_MAX_CHART_MIB << 20) {
            move_to(document, path, &base);
        }
        free(base.items);
    }
    free(path);
}

void nf_document_check_disk(nf_document *document)
{
    follow_renamed_folder(document);
    document->folder_is_gone = is_folder_gone(document);
    nf_text bytes = {0};
    document->watch = nf_file_watch_start(document->path);
    const uint64_t disk_hash = read_disk(document->path, &bytes);
    const bool is_there = document->watch.known.kind != NF_FILE_NONE;
    document->changed_on_disk = is_there && disk_hash != document->disk_hash;
    document->is_deleted = !is_there && document->disk_hash;
    free(bytes.items);
}

bool nf_document_poll(nf_document *document, int64_t wall_us)
{
    nf_autosave_poll(&document->autosave);
    const bool touched = nf_file_watch_poll(&document->watch, document->path, wall_us);
    if (touched) {
        nf_document_check_disk(document);
    }
    return touched && document->changed_on_disk;
}

// ---- Saving

static bool save_copy_beside(const nf_document *document, const char *suffix, const nf_text *bytes,
                             char **kept, nf_problems *problems)
{
    char *name = nf_unused_name(document->path, suffix);
    const bool ok = nf_file_write(name, bytes->items, bytes->count, problems);
    *kept = ok ? nf_string_copy(nf_path_name(name)) : NULL;
    free(name);
    return ok;
}

static bool keep_old_file(nf_document *document, char **kept, nf_problems *problems)
{
    nf_text old = {0};
    const uint64_t disk_hash = read_disk(document->path, &old);
    bool ok =
        disk_hash || nf_file_stat(document->path).kind == NF_FILE_NONE ||
        nf_fail(problems, document->path, "what is there cannot be read, so it was not replaced");
    if (disk_hash && (disk_hash != document->disk_hash || document->loses_style)) {
        ok = save_copy_beside(document, disk_hash != document->disk_hash ? "outside" : "original",
                              &old, kept, problems);
    }
    if (disk_hash) {
        nf_autosave_back_up(&document->autosave, &old);
    }
    free(old.items);
    return ok;
}

bool nf_document_save(nf_document *document, char **kept, nf_problems *problems)
{
    nf_text text = nf_json_chart_write(&document->buffer.song);
    char *folder = nf_path_folder(document->path);
    nf_problems found = {0};
    *kept = NULL;
    const bool ok =
        (text.count <= (size_t)NF_MAX_CHART_MIB << 20 ||
         nf_fail(&found, document->path, "it would be larger than the limit of 64 MiB")) &&
        (!is_folder_gone(document) ||
         nf_fail(&found, document->path, "its folder has been moved, renamed or deleted")) &&
        nf_folder_create(folder, &found) && keep_old_file(document, kept, &found) &&
        nf_file_write(document->path, text.items, text.count, &found);
    if (ok) {
        nf_schema_place_beside(document->path);
        document->disk_hash = hash_of(&text);
        document->saved_version = nf_edit_buffer_version(&document->buffer);
        document->unsaved_edits = 0;
        document->changed_on_disk = document->is_deleted = document->loses_style = false;
        nf_journal_add_save(&document->autosave.unwritten, document->disk_hash);
        nf_autosave_flush(&document->autosave, problems);
    } else {
        const nf_problem *cause = nf_problems_worst(&found);
        nf_fail(problems, document->path, "not saved: %s", cause->message);
    }
    nf_problems_clear(&found);
    free(folder);
    free(text.items);
    return ok;
}

bool nf_document_reload(nf_document *document, char **kept, nf_problems *problems)
{
    nf_text theirs = {0};
    nf_text mine =
        nf_document_is_saved(document) ? (nf_text){0} : nf_json_chart_write(&document->buffer.song);
    *kept = NULL;
    const bool ok = nf_file_read(document->path, NF_MAX_CHART_MIB, &theirs, problems) &&
                    (!mine.items || save_copy_beside(document, "mine", &mine, kept, problems)) &&
                    start_from(document, &theirs, hash_of(&theirs), problems);
    if (ok) {
        nf_autosave_delete_journal(&document->autosave);
    }
    free(mine.items);
    free(theirs.items);
    return ok;
}
