// Streamed writes, unique folders, recursive deletion and folder locks, as used to unpack archives.
#pragma once
#include "base/problems.h"

#include <stdatomic.h>
#include <stdio.h>

// A file to write piece by piece, in place of any that was there. NULL on failure.
FILE *nf_stream_create(const char *path, nf_problems *problems);
bool nf_stream_write(FILE *stream, const char *path, const void *bytes, size_t size,
                     nf_problems *problems);
bool nf_stream_close(FILE *stream, const char *path, nf_problems *problems);

// Creates a folder that was not there before, named `prefix` and a number. The caller frees its
// path, which is NULL on failure.
char *nf_folder_create_unique(const char *prefix, nf_problems *problems);
// Deletes a file, or as much of a folder as it can. Links are deleted, never followed.
void nf_tree_delete(const char *path);
void nf_folder_delete_contents(const char *folder);

// Keeps out other threads and processes that ask for the same lock. It is released if its process
// dies.
typedef struct nf_folder_lock {
    intptr_t handle;
    bool held;
    bool is_held_elsewhere; // By someone else.
} nf_folder_lock;

// Waits for the lock. The lock is not held if `cancel` (which may be NULL) ended the wait, or if
// the file system has no locks. Release it either way.
nf_folder_lock nf_folder_lock_acquire(const char *path, const atomic_bool *cancel);
void nf_folder_lock_release(nf_folder_lock lock);
