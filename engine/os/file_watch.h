// Notices that a file has been saved, by polling it a few times a second. It waits until the file
// stops changing, since a text editor may empty a file before it fills it.
#pragma once
#include "os/file.h"

typedef struct nf_file_watch {
    nf_file_info known, seen; // At the last change reported, and at the last poll.
    int64_t polled_us;
} nf_file_watch;

nf_file_watch nf_file_watch_start(const char *path);
// True once for each change.
bool nf_file_watch_poll(nf_file_watch *watch, const char *path, int64_t wall_us);
