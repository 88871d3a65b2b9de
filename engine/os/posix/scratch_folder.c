#include "os/scratch_folder.h"

#include "os/file.h"
#include "os/path.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX "notefall-"
// It is made only once the lock is held. Version 1.0.0 takes no lock, and has no such folder.
#define INNER "notefall-scratch"

static const char *system_folder(void)
{
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen == '/' ? chosen : "/tmp";
}

static bool is_own_folder(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}

static void delete_if_abandoned(const char *outer)
{
    char *inner = nf_path_join(outer, INNER);
    if (is_own_folder(outer) && is_own_folder(inner)) {
        const atomic_bool no_wait = true;
        const nf_folder_lock lock = nf_folder_lock_acquire(outer, &no_wait);
        if (lock.held) {
            nf_tree_delete(outer);
        }
        nf_folder_lock_release(lock);
    }
    free(inner);
}

void nf_scratch_folders_delete_abandoned(void)
{
    nf_folder_entries entries = {0};
    nf_folder_read(system_folder(), &entries, NULL);
    NF_EACH (nf_folder_entry, entry, entries) {
        if (strncmp(entry->name, PREFIX, strlen(PREFIX)) == 0) {
            char *path = nf_path_join(system_folder(), entry->name);
            delete_if_abandoned(path);
            free(path);
        }
        free(entry->name);
    }
    free(entries.items);
}

nf_scratch_folder *nf_scratch_folder_create(nf_problems *problems)
{
    nf_scratch_folders_delete_abandoned();
    char *outer = nf_path_join(system_folder(), PREFIX "XXXXXX");
    if (!mkdtemp(outer)) {
        nf_fail(problems, outer, "cannot create the folder: %s", strerror(errno));
        free(outer);
        return NULL;
    }
    nf_scratch_folder *folder = NF_NEW(nf_scratch_folder);
    *folder = (nf_scratch_folder){nf_path_join(outer, INNER), nf_folder_lock_acquire(outer, NULL)};
    free(outer);
    if (!nf_folder_create(folder->path, problems)) {
        nf_scratch_folder_delete(folder);
        return NULL;
    }
    return folder;
}

void nf_scratch_folder_delete(nf_scratch_folder *folder)
{
    if (!folder) {
        return;
    }
    char *outer = nf_path_folder(folder->path);
    nf_tree_delete(outer);
    nf_folder_lock_release(folder->lock);
    free(outer);
    free(folder->path);
    free(folder);
}
