// The headers of MP3 and ADTS (raw AAC) frames. Neither format has timestamps: a frame's time is
// the number of frames before it.
#pragma once
#include "audio/seek_index.h"

enum { NF_MAX_FRAME_BYTES = 8192, NF_SYNC_BYTES = 4 * NF_MAX_FRAME_BYTES };

typedef struct nf_frame_header {
    int size; // With the header. 0 if the bytes are not a header.
    int rate, samples;
    unsigned format;     // The bits that are the same in every frame of a stream.
    bool is_free_format; // It states no bit rate, so `size` is the distance to the next header.
    int padding;         // The bytes of `size` that only some frames have.
} nf_frame_header;

// `available` should be at least NF_MAX_FRAME_BYTES, or all that is left of the file.
nf_frame_header nf_frame_header_parse(const uint8_t *bytes, size_t available);
// Whether several frames of one stream start here. One header proves little, since junk often holds
// one by chance. `available` should be at least NF_SYNC_BYTES, or all that is left of the file.
bool nf_frame_header_is_sync(const uint8_t *bytes, size_t available);
nf_xing_header nf_xing_header_parse(const uint8_t *frame, size_t size);
