// Decodes AAC packets with FFmpeg, for the two containers that hold them: M4A and ADTS.
#pragma once
#include "audio/codecs/codec.h"
#include "audio/codecs/ffmpeg.h"

typedef struct nf_aac_decoder {
    nf_ffmpeg av;
    AVCodecContext *context;
    AVPacket *packet; // The container fills it.
    AVFrame *frame;
    NF_ARRAY(float) samples;
    bool has_error; // Since the last block.
} nf_aac_decoder;

const char *nf_aac_load_library(void);

// `decoder->av` must be loaded. `parameters` is NULL for ADTS, whose packets describe themselves.
// Close it whatever the result.
bool nf_aac_decoder_open(nf_aac_decoder *decoder, const AVCodecParameters *parameters);
void nf_aac_decoder_close(nf_aac_decoder *decoder);

// Decodes `decoder->packet` and empties it. Sets all of `out` but its time. False if the packet
// is damaged.
bool nf_aac_decode(nf_aac_decoder *decoder, nf_block *out);
