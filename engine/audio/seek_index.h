// What a sound file's headers say about time, found by reading it through without decoding. With
// it, a seek anywhere in the file is quick and exact.
#pragma once
#include "base/array.h"
#include "base/progress.h"
#include "os/file.h"

// Consecutive MP3 or ADTS frames: under a second of them.
typedef struct nf_frame_run {
    int64_t offset;
    int size;
    double seconds;      // Counted from the first frame, with any lost frames included.
    bool follows_damage; // Frames were lost between the last run and this one.
} nf_frame_run;

// The Xing or Info header that may take the place of an MP3's first frame. Zeroed is none.
typedef struct nf_xing_header {
    bool is_present;
    bool is_info; // It is marked "Info", for a constant bit rate.
    int64_t frames, bytes;
    int delay, padding; // Samples that the encoder added at each end.
} nf_xing_header;

typedef struct nf_seek_index {
    nf_file_info file; // The index is used only while the file is unchanged.

    // MP3 and ADTS.
    NF_ARRAY(nf_frame_run) runs;
    nf_xing_header xing;
    int rate, samples_per_frame;
    int64_t frames;        // Lost ones included.
    int free_format_bytes; // The size of every frame, less padding, if the headers do not state it.
    bool has_damaged_end;
    bool is_estimated; // The file does not say how many frames were lost.

    // Ogg.
    double lost_start_seconds; // If the first page of audio is damaged, its length.
    double seekable_seconds;   // Up to here, the positions that pages state are true.
} nf_seek_index;

// Takes about 20 ms for an hour of MP3, so the game calls it from a job. Never NULL.
nf_seek_index *nf_seek_index_build(const char *path, const nf_progress *progress);
void nf_seek_index_destroy(nf_seek_index *index); // Accepts NULL.
