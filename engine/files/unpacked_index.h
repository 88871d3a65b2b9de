// Finds the folder that an archive was unpacked into, by the tag at the end of its name.
//
// Listing thousands of songs for each archive that is added would be quadratic, so a large songs
// folder gets an index: a hidden folder with a small file for each tag. It is believed only while
// the songs folder has the time that the index last saw, and may be deleted at any time.
#pragma once
#include "base/problems.h"

typedef struct nf_unpacked_index {
    const char *folder; // The songs folder. Borrowed.
    char *path;         // Of the index, or NULL if it is not to be used.
    bool is_current;
    nf_strings names; // All that is in the songs folder, unless the index is current.
} nf_unpacked_index;

// Only the holder of the folder's lock may use the index. Close it whatever the result.
bool nf_unpacked_index_open(nf_unpacked_index *index, const char *folder, bool has_lock,
                            nf_problems *problems);
// The folder's path, which the caller frees, or NULL.
char *nf_unpacked_index_find(const nf_unpacked_index *index, const char *tag);
// `added` is the path of a folder that may have been made since the open, or NULL.
void nf_unpacked_index_close(nf_unpacked_index *index, const char *added);
