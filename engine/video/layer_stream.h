// The frames of one layer of a background, for the thread that draws. A thread of low priority
// paints a few ahead into a ring. The drawing thread never waits for it: a frame that is late is
// shown late, and those that it has made too late are never painted.
#pragma once
#include "video/painter.h"

typedef struct nf_layer_stream nf_layer_stream;

// Borrows `media`. One that `is_exact` has no thread, and paints each frame when it is asked for.
nf_layer_stream *nf_layer_stream_create(const nf_background_media *media, nf_video_layer layer,
                                        bool is_exact);
void nf_layer_stream_destroy(nf_layer_stream *stream); // Accepts NULL.

// The picture to show from now on, which lasts until the next call; or NULL to keep the last one.
// Song time may jump either way. Only the first file that cannot be read is a warning.
const nf_bitmap *nf_layer_stream_next(nf_layer_stream *stream, int64_t song_us,
                                      nf_layer_target target, nf_problems *problems);
void nf_layer_stream_restart(nf_layer_stream *stream); // Has the last picture given again.
