// A resampler's sound made faster or slower with its pitch kept, by SoundTouch. It does not drift,
// but it works by repeating and skipping slivers, so each attack moves by some milliseconds.
#pragma once
#include "audio/resampler.h"

typedef struct nf_stretcher nf_stretcher;

// The decoder and `silence` are as for a resampler. With `keeps_pitch` off, or at rate 1, it is
// only that. If `centred`, the whole is moved so that attacks are on time on average; a short
// sound whose attack is its very start is better without.
nf_stretcher *nf_stretcher_create(nf_decoder *decoder, int64_t silence, double rate,
                                  bool keeps_pitch, bool centred);
void nf_stretcher_destroy(nf_stretcher *stretcher);

// Fills all of `out`. Returns false once the last of the file has come out.
bool nf_stretcher_read(nf_stretcher *stretcher, nf_frame *out, size_t count);
