// Unpacks song archives. Each is unpacked into a folder named "STEM [HASH]", which appears only
// once it is complete. The hash is of the contents, so adding them again, under any name, finds
// that folder.
#pragma once
#include "base/problems.h"
#include "base/progress.h"
#include "files/zip_reader.h"

#define NF_ARCHIVE_EXTENSIONS ".nfz, .osz, .olz, .qp, .mcz, .smzip or .zip" // For messages.

bool nf_is_archive(const char *path);      // By extension.
bool nf_is_song_archive(const char *path); // Of one song, as a pack may hold.

// The end of the name of the folder that an archive is unpacked into.
typedef struct nf_archive_tag {
    char text[sizeof "[0123456789abcdef]"];
} nf_archive_tag;

nf_archive_tag nf_archive_tag_of(const nf_zip *zip);

// Unpacks into a new folder inside `songs_folder` (created if need be) and returns that folder's
// path, which the caller frees; NULL on failure. `cancel` may be NULL.
char *nf_archive_unpack(const char *archive, const char *songs_folder, const atomic_bool *cancel,
                        nf_problems *problems);
// The same, counting the bytes as they are written.
char *nf_archive_unpack_with_progress(const char *archive, const char *songs_folder,
                                      nf_progress *progress, nf_problems *problems);
