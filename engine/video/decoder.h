// Decodes a video file's frames, by time. The frame for a time is the same whatever was asked for
// before. It reads that one file, and no file can make it open another or reach the network.
#pragma once
#include "base/problems.h"
#include "video/bitmap.h"

#include <stdatomic.h>

typedef struct nf_video_decoder nf_video_decoder;

// NULL, with a warning, on failure. Once `cancelled` is set, every call gives up soon.
nf_video_decoder *nf_video_decoder_open(const char *path, const atomic_bool *cancelled,
                                        nf_problems *problems);
void nf_video_decoder_close(nf_video_decoder *decoder); // Accepts NULL.

// In the video's own time, which starts at its first frame.
typedef struct nf_frame_times {
    int64_t from_us, until_us;
} nf_frame_times;

// Goes to the frame that shows at `us`. Past the end that is the last, whose `until_us` is then the
// video's length. If it `may_drop`, a decoder that has far to go may stop a few frames short.
nf_frame_times nf_video_decoder_go_to(nf_video_decoder *decoder, int64_t us, bool may_drop);
// Scales that frame into `out`, which is left empty on failure.
void nf_video_decoder_paint(nf_video_decoder *decoder, nf_fit fit, nf_bitmap *out);
