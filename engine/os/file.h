// Files and folders. A function that returns false has added the reason to `problems`.
#pragma once
#include "base/problems.h"

#include <stdio.h>

typedef enum nf_file_kind {
    NF_FILE_NONE,
    NF_FILE_REGULAR,
    NF_FILE_FOLDER,
    NF_FILE_OTHER
} nf_file_kind;

typedef struct nf_file_info {
    nf_file_kind kind; // Of what a link leads to.
    int64_t size;
    int64_t modified_ns;
} nf_file_info;

nf_file_info nf_file_stat(const char *path);
// Whether Windows would take `path` for a file that is there already, in other upper or lower case.
bool nf_file_has_other_case(const char *path);

// Opens a regular file to read and seek in. NULL on failure.
FILE *nf_file_open(const char *path, nf_problems *problems);
// Reads a whole file or pipe into `out`, which the caller frees whatever the result.
bool nf_file_read(const char *path, size_t limit_mib, nf_text *out, nf_problems *problems);
// Writes through a temporary file and a rename: `path` is always whole, either old or new.
// It also deletes any such temporary file that a kill left in that folder over an hour ago.
bool nf_file_write(const char *path, const void *bytes, size_t size, nf_problems *problems);
// Makes it, empty if need be, such that only this user can read it, now and after nf_file_write.
void nf_file_make_private(const char *path);
// For a file too large to hold in memory: the name of such a temporary file, to be written and then
// renamed to `path`, which must be resolved. The caller frees it.
char *nf_file_temporary_path(const char *path);
// For one of thousands of files that can be made again. A kill leaves it whole or absent, but it
// neither waits for the disk nor lists the folder.
bool nf_file_write_copy(const char *path, const void *bytes, size_t size, nf_problems *problems);
// Writes after the first `kept` bytes of a file, in place of anything that followed them.
bool nf_file_extend(const char *path, size_t kept, const void *bytes, size_t size,
                    nf_problems *problems);
// Waits until a file or folder is on the disk, if the file system can promise that.
bool nf_file_sync(const char *path, nf_problems *problems);
bool nf_file_rename(const char *from, const char *to, nf_problems *problems);
char *nf_system_error_text(int code); // For one that a library passes on. The caller frees it.

typedef struct nf_mapped_file {
    const void *bytes; // NULL if the file could not be mapped.
    size_t size;
} nf_mapped_file;

nf_mapped_file nf_file_map(const char *path); // To read.
void nf_file_unmap(nf_mapped_file file);

// Paths that do not exist yet, which the caller frees. For a copy that is kept beside a file:
// "PATH.SUFFIX", else "PATH.SUFFIX-2" and so on.
char *nf_unused_name(const char *path, const char *suffix);
// For something new: "FOLDER/STEM.json", else "FOLDER/STEM 2.json", where `ending` is ".json".
char *nf_unused_path(const char *folder, const char *stem, const char *ending);

bool nf_folder_create(const char *path, nf_problems *problems); // With its parents.
bool nf_folder_is_writable(const char *path);
void nf_folder_delete_if_empty(const char *path);

typedef struct nf_folder_entry {
    char *name;        // The caller frees it.
    nf_file_kind kind; // NF_FILE_OTHER for a link, and whenever only nf_file_stat can tell.
} nf_folder_entry;

typedef NF_ARRAY(nf_folder_entry) nf_folder_entries;

// In no order.
bool nf_folder_read(const char *path, nf_folder_entries *out, nf_problems *problems);
// Adds the names in a folder to `out` and sorts them.
bool nf_folder_list(const char *path, nf_strings *out, nf_problems *problems);
