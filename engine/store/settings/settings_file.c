#include "store/settings/settings_file.h"

#include "os/file.h"
#include "os/path.h"
#include "os/thread.h"
#include "os/tree.h"
#include "store/settings/settings_json.h"

#define FILE_NAME "settings.json"

enum { MAX_SETTINGS_MIB = 1 };

struct nf_settings_file {
    char *folder, *path;
    bool protected;    // A file that we could neither read nor move is in the way.
    nf_settings saved; // Ours, as of the last read or write.
    nf_thread *thread;
    nf_wakeup *wakeup;
    nf_mutex mutex; // Guards the rest.
    nf_settings wanted;
    bool unsaved, closing;
    nf_problems news;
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
    char *path = nf_path_join(folder, FILE_NAME);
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

static void write_merged(nf_settings_file *file, const nf_settings *ours, nf_problems *problems)
{
    const nf_folder_lock lock = nf_folder_lock_acquire(file->folder, NULL);
    const nf_settings settings = merged(file, ours, problems);
    nf_text text = nf_settings_write(&settings);
    if (!file->protected && nf_file_write(file->path, text.items, text.count, problems)) {
        file->saved = *ours;
    }
    free(text.items);
    nf_folder_lock_release(lock);
}

static void write_out(nf_settings_file *file, const nf_settings *settings)
{
    nf_problems problems = {0};
    if (nf_folder_create(file->folder, &problems)) {
        write_merged(file, settings, &problems);
    }
    nf_mutex_lock(&file->mutex);
    NF_EACH (const nf_problem, problem, problems.list) {
        if (problem->severity == NF_ERROR) {
            nf_fail(&file->news, file->path, "the settings were not saved: %s", problem->message);
        } else {
            nf_warn(&file->news, file->path, "%s", problem->message);
        }
    }
    nf_mutex_unlock(&file->mutex);
    nf_problems_clear(&problems);
}

static void save_when_asked(void *context)
{
    nf_settings_file *file = context;
    for (bool closing = false; !closing;) {
        nf_wakeup_wait(file->wakeup, 3600 * NF_SECOND);
        nf_mutex_lock(&file->mutex);
        nf_settings settings = file->wanted;
        bool unsaved = file->unsaved;
        closing = file->closing;
        file->unsaved = false;
        nf_mutex_unlock(&file->mutex);
        if (unsaved && !file->protected) {
            write_out(file, &settings);
        }
    }
}

nf_settings_file *nf_settings_file_open(const char *folder, nf_settings *out, nf_problems *problems)
{
    nf_settings_file *file = NF_NEW(nf_settings_file);
    file->folder = nf_string_copy(folder);
    file->path = nf_path_join(folder, FILE_NAME);
    file->wakeup = nf_wakeup_create();
    file->mutex = (nf_mutex)NF_MUTEX_INIT;
    char *cause = load(file->path, out, problems);
    file->saved = *out;
    if (cause) {
        set_aside(file, cause, problems);
        nf_settings_file_save(file, out); // So that what was rescued is there next time too.
        free(cause);
    }
    file->thread = nf_thread_start(save_when_asked, file);
    return file;
}

void nf_settings_file_close(nf_settings_file *file, nf_problems *problems)
{
    nf_mutex_lock(&file->mutex);
    file->closing = true;
    nf_mutex_unlock(&file->mutex);
    nf_wakeup_signal(file->wakeup);
    nf_thread_join(file->thread);
    nf_settings_file_poll(file, problems);
    nf_wakeup_destroy(file->wakeup);
    free(file->path);
    free(file->folder);
    free(file);
}

void nf_settings_file_save(nf_settings_file *file, const nf_settings *settings)
{
    nf_mutex_lock(&file->mutex);
    file->wanted = *settings;
    file->unsaved = true;
    nf_mutex_unlock(&file->mutex);
    nf_wakeup_signal(file->wakeup);
}

void nf_settings_file_poll(nf_settings_file *file, nf_problems *problems)
{
    nf_mutex_lock(&file->mutex);
    nf_problems_move(&file->news, problems);
    nf_mutex_unlock(&file->mutex);
}
