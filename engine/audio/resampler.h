// Resamples a decoder's output to the mixer's rate, with silence before the file's start and after
// its end. SDL's own resampler drifts by up to 30 ms a minute; libsoxr does not.
#pragma once
#include "audio/decoder.h"

enum { NF_MIX_RATE = 48000 };

typedef struct nf_resampler nf_resampler;

// Borrows the decoder, and goes on from where that is after `silence` of the file's frames. At
// `rate` 2 the music plays twice as fast and an octave up.
nf_resampler *nf_resampler_create(nf_decoder *decoder, int64_t silence, double rate);
void nf_resampler_destroy(nf_resampler *resampler);

// Fills all of `out`. Returns false once the last of the file has come out.
bool nf_resampler_read(nf_resampler *resampler, nf_frame *out, size_t count);
