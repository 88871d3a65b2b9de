// A private folder among the system's temporary files. Its process holds a lock on it, so a later
// run can tell that it was left behind by a kill or a crash, and delete it.
#pragma once
#include "os/tree.h"

typedef struct nf_scratch_folder {
    char *path;
    nf_folder_lock lock; // On the folder above, so that `path` can be locked by its user.
} nf_scratch_folder;

// NULL on failure. It first deletes those that were abandoned.
nf_scratch_folder *nf_scratch_folder_create(nf_problems *problems);
void nf_scratch_folder_delete(nf_scratch_folder *folder); // With all in it. Accepts NULL.
void nf_scratch_folders_delete_abandoned(void);
