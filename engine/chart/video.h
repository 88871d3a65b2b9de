// A chart's moving background: which picture or video each layer shows, and from when. It is the
// one model of osu!'s videos, StepMania's #BGCHANGES and BMS's BGA.
#pragma once
#include "base/string_map.h"
#include "base/text.h"
#include "chart/moment.h"

enum { NF_MAX_VIDEO_CHANGES = 200000, NF_MAX_VIDEO_NAME = 1024, NF_NO_VIDEO_FILE = -1 };
#define NF_MIN_VIDEO_RATE 0.01
#define NF_MAX_VIDEO_RATE 100.0

typedef enum nf_video_layer {
    NF_LAYER_BACKGROUND, // Fills the screen, in place of the still picture.
    // These three are shown whole, beside the lanes.
    NF_LAYER_BGA,
    NF_LAYER_OVERLAY, // Over the BGA. Black is clear.
    NF_LAYER_MISS,    // In place of both, for a moment after a miss.
    NF_VIDEO_LAYERS
} nf_video_layer;

// What follows a video's last frame.
typedef enum nf_video_end { NF_VIDEO_HIDES, NF_VIDEO_STAYS, NF_VIDEO_LOOPS } nf_video_end;

// Word lists. The first two are in enum order.
extern const char *const nf_video_layer_names[], *const nf_video_end_names[];
extern const char *const nf_picture_extensions[], *const nf_video_extensions[];

// From `at` until the layer's next change, it shows `file`. A video starts from its beginning.
typedef struct nf_video_change {
    nf_moment at;
    double rate; // Seconds of video in a second of the song.
    nf_video_layer layer;
    nf_video_end end;
    int file; // An index into the files, or NF_NO_VIDEO_FILE to empty the layer.
} nf_video_change;

// Zeroed is none.
typedef struct nf_video {
    nf_strings files;                  // Relative to the chart's file.
    NF_ARRAY(nf_video_change) changes; // By layer and then time, once sorted.
} nf_video;

nf_video nf_video_copy(const nf_video *video);
void nf_video_free(nf_video *video);
void nf_video_sort(nf_video *video);

// Sets the change's `file` from `name`, which may be empty. `known` starts zeroed, and lists each
// file once. It keeps one change past the limit, by which a reader can tell.
void nf_video_add(nf_video *video, nf_string_map *known, const char *name, nf_video_change change);

const char *nf_video_file_name(const nf_video *video, const nf_video_change *change); // Or "".
bool nf_is_picture_name(const char *name); // By its extension. Any other is taken for a video.
bool nf_video_has_layer(const nf_video *video, nf_video_layer layer);

// A stretch of song time in which a layer does not change.
typedef struct nf_video_span {
    const nf_video_change *change; // NULL before the layer's first.
    int64_t from_us, until_us;
} nf_video_span;

nf_video_span nf_video_span_at(const nf_video *video, nf_video_layer layer, int64_t song_us);
