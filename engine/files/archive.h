// Unpacks song archives. Each is unpacked into a folder named "STEM [HASH]", which appears only
// once it is complete. The hash is of the contents, so adding them again, under any name, finds
// that folder.
#pragma once
#include "base/problems.h"
#include "base/progress.h"

#define NF_ARCHIVE_EXTENSIONS ".osz, .olz, .qp, .mcz, .smzip or .zip" // For messages.

bool nf_is_archive(const char *path); // By extension.

// Unpacks into a new folder inside `songs_folder` (created if need be) and returns that folder's
// path, which the caller frees; NULL on failure. `cancel` may be NULL.
char *nf_archive_unpack(const char *archive, const char *songs_folder, const atomic_bool *cancel,
                        nf_problems *problems);
// The same, counting the bytes as they are written.
char *nf_archive_unpack_with_progress(const char *archive, const char *songs_folder,
                                      nf_progress *progress, nf_problems *problems);
