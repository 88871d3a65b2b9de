// Stands in for the C library's calls that change files, ours and SQLite's alike, so that a test
// can fail any one of them, or see what a power cut at that moment would leave. It watches the
// working directory, and takes folders themselves as never lost.
#pragma once
#include "support/sandbox.h"

typedef struct disk_file {
    char *path;
    nf_text bytes;
} disk_file;

typedef NF_ARRAY(disk_file) disk_image;
typedef NF_ARRAY(disk_image) disk_images;

disk_image disk_image_take(void);
void disk_image_restore(const disk_image *image); // In place of everything that is there.
void disk_image_free(disk_image *image);

// Makes call number `call` fail with `error`, and with `for_good` all that follow it too.
void disk_start_failing(int call, int error, bool for_good);
// Notes, before each call, what a power cut or a kill would leave. Names, contents, both or neither
// may be as they were last synced. What is there now counts as synced.
void disk_start_recording(void);
// Ends either. Returns how many calls were made, and moves to `cuts` the distinct images noted so
// far, and to `final_cuts` those of this moment. Both may be NULL after failing.
int disk_stop(disk_images *cuts, disk_images *final_cuts);
