#include "os/scratch_folder.h"

#include "os/file.h"
#include "os/path.h"
#include "os/system.h"

#define PREFIX "notefall-"
// It is made only once the lock is held. Version 1.0.0 takes no lock, and has no such folder.
#define INNER "notefall-scratch"

static void delete_if_abandoned(const char *outer)
{
    char *inner = nf_path_join(outer, INNER);
    if (nf_system_is_own_folder(outer) && nf_system_is_own_folder(inner)) {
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
    char *system_folder = nf_system_temporary_folder();
    nf_folder_read(system_folder, &entries, NULL);
    NF_EACH (nf_folder_entry, entry, entries) {
        if (strncmp(entry->name, PREFIX, strlen(PREFIX)) == 0) {
            char *path = nf_path_join(system_folder, entry->name);
            delete_if_abandoned(path);
            free(path);
        }
        free(entry->name);
    }
    free(entries.items);
    free(system_folder);
}

nf_scratch_folder *nf_scratch_folder_create(nf_problems *problems)
{
    nf_scratch_folders_delete_abandoned();
    char *system_folder = nf_system_temporary_folder();
    char *prefix = nf_path_join(system_folder, PREFIX);
    char *outer = nf_system_create_private_folder(prefix, problems);
    free(prefix);
    free(system_folder);
    if (!outer) {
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
