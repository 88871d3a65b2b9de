// Reads a sound file from disk, a little at a time, as stereo float frames at the file's own rate.
// Frame 0 is the first sample that a gapless decoder gives or, if asked, that StepMania's does.
#pragma once
#include "base/problems.h"
#include "chart/chart.h"

typedef struct nf_frame {
    float left, right;
} nf_frame;

typedef struct nf_decoder nf_decoder;

// OGG, Opus, MP3, FLAC or WAV, told apart by content and not by name. NULL on failure.
nf_decoder *nf_decoder_open(const char *path, nf_mp3_start mp3_start, nf_problems *problems);
void nf_decoder_close(nf_decoder *decoder); // Accepts NULL.

int nf_decoder_rate(const nf_decoder *decoder);
// For a decoder that has not been read yet. Past the end is the end. An exact seek in a badly
// made file decodes its way there, which takes a while.
void nf_decoder_seek(nf_decoder *decoder, int64_t frame, bool exact);
// Returns fewer than `count` only at the end of the file, or where it is damaged beyond reading.
size_t nf_decoder_read(nf_decoder *decoder, nf_frame *out, size_t count);
