// Paints what one layer of a background shows at a song time. It reads the disk and decodes.
#pragma once
#include "video/decoder.h"
#include "video/media.h"

// What a layer is painted for.
typedef struct nf_layer_target {
    nf_fit fit;
    nf_color ground; // With `brightness`, as for nf_bitmap_dim.
    float brightness;
} nf_layer_target;

// A picture, and the song times at which it is the one to show.
typedef struct nf_layer_frame {
    nf_bitmap bitmap;
    int64_t from_us, until_us;
} nf_layer_frame;

typedef struct nf_painter nf_painter;

// Borrows `media` and `cancelled`. `may_drop` is as for nf_video_decoder_go_to.
nf_painter *nf_painter_create(const nf_background_media *media, nf_video_layer layer, bool may_drop,
                              const atomic_bool *cancelled);
void nf_painter_destroy(nf_painter *painter);

// A file that cannot be read is a warning the first time, and shows as nothing.
void nf_painter_paint(nf_painter *painter, int64_t song_us, nf_layer_target target,
                      nf_layer_frame *out, nf_problems *problems);
