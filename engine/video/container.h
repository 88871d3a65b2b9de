// Opens a video file for FFmpeg to read. It goes through our own stream, in a short list of formats
// and with no protocol, so a playlist that is named like a video reaches nothing.
#pragma once
#include "audio/codecs/ffmpeg.h"

#include <stdio.h>

enum { NF_MAX_VIDEO_MEGAPIXELS = 16 };

typedef struct nf_container {
    AVIOContext *io;
    AVFormatContext *format;
    AVStream *track; // Its first video. The other streams are not read.
} nf_container;

// Borrows `file`, and reads it from its start. Returns NULL, or else the cause of failure. Close it
// either way.
const char *nf_container_open(nf_container *container, const nf_ffmpeg *av, FILE *file);
void nf_container_close(nf_container *container, const nf_ffmpeg *av);
