#include "store/settings/settings_file.h"

#include "os/file.h"
#include "os/job.h"
#include "os/path.h"
#include "os/tree.h"
#include "store/backups.h"
#include "store/settings/settings_json.h"

enum { MAX_SETTINGS_MIB = 1 };

struct nf_settings_file {
    char *folder, *path;
    nf_settings queued; // The latest change, if `has_queued`. It waits for the job to end.
    bool has_queued;
    nf_job *job;
    // The job owns the rest while it runs.
    nf_settings saving;
    nf_settings saved; // Ours, as of the last read or write.
    bool has_failed;   // The last save did, so closing tries again.
    bool protected;    // A file that we could neither read nor move is in the way.
};

// Reads what it can. Returns the first error if there was one, which the caller frees; all else
// that is wrong is added to `problems` as warnings.
static char *load(const char *path, nf_settings *out, nf_problems *problems)
{
    nf_settings_reset(out);
    if (nf_file_stat(path).kind == NF_FILE_NONE) {
        return NULL;
    }
    nf_text bytes = {0};
    nf_problems found = {0};
    bool ok = nf_file_read(path, MAX_SETTINGS_MIB, &bytes, &found) &&
              nf_settings_read(path, &bytes, out, &found);
    NF_EACH (const nf_problem, problem, found.list) {
        nf_warn_at(problems, (nf_location){path, problem->line, problem->column}, "%s",
                   problem->message);
    }
    char *cause = ok ? NULL : nf_string_copy(nf_problems_worst(&found)->message);
    nf_problems_clear(&found);
    free(bytes.items);
    return cause;
}

void nf_settings_load(const char *folder, nf_settings *out, nf_problems *problems)
{
    char *path = nf_path_join(folder, NF_SETTINGS_FILE);
    free(load(path, out, problems));
    free(path);
}

static void set_aside(nf_settings_file *file, const char *cause, nf_problems *problems)
{
    char *name = nf_unused_name(file->path, "damaged");
    file->protected = !nf_file_rename(file->path, name, NULL);
    if (file->protected) {
        nf_warn(problems, file->path,
                "the settings cannot be read (%s) or set aside, so changes will not be saved",
                cause);
    } else {
        nf_warn(problems, file->path, "the settings are damaged (%s); the file is kept as %s",
                cause, nf_path_name(name));
    }
    free(name);
}

// Another copy of the game, or the player in a text editor, may have changed the file since we
// read it, so only our own changes are made to what is there now.
static nf_settings merged(nf_settings_file *file, const nf_settings *ours, nf_problems *problems)
{
    nf_settings theirs;
    char *cause = load(file->path, &theirs, NULL);
    if (cause) {
        set_aside(file, cause, problems);
        free(cause);
    }
    nf_settings_copy_changes(&file->saved, ours, &theirs);
    return nf_file_stat(file->path).kind == NF_FILE_NONE ? *ours : theirs;
}

static bool copy_file(const char *from, const char *to, nf_problems *problems)
{
    nf_text bytes = {0};
    const bool ok = nf_file_read(from, MAX_SETTINGS_MIB, &bytes, problems) &&
                    nf_file_write(to, bytes.items, bytes.count, problems);
    free(bytes.items);
    return ok;
}

// The file as it was before the day's first change. The save does not depend on it.
static void back_up(const nf_settings_file *file)
{
    char *folder = nf_backup_folder(file->folder, NF_SETTINGS_FILE);
    char *backup = nf_backup_path_today(file->folder, NF_SETTINGS_FILE);
    if (nf_file_stat(file->path).kind == NF_FILE_REGULAR &&
        nf_file_stat(backup).kind == NF_FILE_NONE && nf_folder_create(folder, NULL) &&
        copy_file(file->path, backup, NULL)) {
        nf_backups_prune(file->folder, NF_SETTINGS_FILE);
    }
    free(backup);
    free(folder);
}

bool nf_settings_restore(const char *folder, const char *backup, nf_problems *problems)
{
    char *path = nf_path_join(folder, NF_SETTINGS_FILE);
    const nf_folder_lock lock = nf_folder_lock_acquire(folder, NULL);
    char *aside = nf_unused_name(path, "replaced");
    const bool ok = (nf_file_stat(path).kind == NF_FILE_NONE || copy_file(path, aside, problems)) &&
                    copy_file(backup, path, problems);
    nf_folder_lock_release(lock);
    free(aside);
    free(path);
    return ok;
}

static void write_merged(nf_settings_file *file, const nf_settings *ours, nf_problems *problems)
{
    const nf_folder_lock lock = nf_folder_lock_acquire(file->folder, NULL);
    const nf_settings settings = merged(file, ours, problems);
    nf_text text = nf_settings_write(&settings);
    if (!file->protected) {
        back_up(file);
        file->has_failed = !nf_file_write(file->path, text.items, text.count, problems);
        file->saved = file->has_failed ? file->saved : *ours;
    }
    free(text.items);
    nf_folder_lock_release(lock);
}

static void save_job(void *context, nf_progress *progress, nf_problems *problems)
{
    (void)progress;
    nf_settings_file *file = context;
    nf_problems found = {0};
    file->has_failed = !nf_folder_create(file->folder, &found);
    if (!file->has_failed) {
        write_merged(file, &file->saving, &found);
    }
    NF_EACH (const nf_problem, problem, found.list) {
        if (problem->severity == NF_ERROR) {
            nf_fail(problems, file->path, "the settings were not saved: %s", problem->message);
        } else {
            nf_warn(problems, file->path, "%s", problem->message);
        }
    }
    nf_problems_clear(&found);
}

static void start_queued_save(nf_settings_file *file)
{
    if (!file->job && file->has_queued && !file->protected) {
        file->saving = file->queued;
        file->has_queued = false;
        file->job = nf_job_start(save_job, file, NF_JOB_NORMAL);
    }
}

nf_settings_file *nf_settings_file_open(const char *folder, nf_settings *out, nf_problems *problems)
{
    nf_settings_file *file = NF_NEW(nf_settings_file);
    file->folder = nf_string_copy(folder);
    file->path = nf_path_join(folder, NF_SETTINGS_FILE);
    char *cause = load(file->path, out, problems);
    file->saved = *out;
    if (cause) {
        set_aside(file, cause, problems);
        nf_settings_file_save(file, out); // So that what could be read is there next time too.
        free(cause);
    }
    return file;
}

void nf_settings_file_close(nf_settings_file *file, nf_problems *problems)
{
    nf_job_finish(&file->job, problems);
    file->has_queued |= file->has_failed;
    start_queued_save(file);
    nf_job_finish(&file->job, problems);
    free(file->path);
    free(file->folder);
    free(file);
}

void nf_settings_file_save(nf_settings_file *file, const nf_settings *settings)
{
    file->queued = *settings;
    file->has_queued = true;
    start_queued_save(file);
}

void nf_settings_file_poll(nf_settings_file *file, nf_problems *problems)
{
    if (nf_job_is_done(file->job)) {
        nf_job_finish(&file->job, problems);
        start_queued_save(file);
    }
}
