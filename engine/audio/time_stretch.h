// Time stretching by SoundTouch: changes the speed and keeps the pitch. It does not drift, but it
// works by repeating and skipping short pieces, so each attack moves by some milliseconds.
#pragma once
#include "audio/resampler.h"

typedef struct nf_time_stretch nf_time_stretch;

// The decoder and `silence` are as for a resampler. With `keeps_pitch` off, or at rate 1, it only
// resamples. If `centred`, the whole is moved so that attacks are on time on average; a short sound
// whose attack is its very start is better without.
nf_time_stretch *nf_time_stretch_create(nf_decoder *decoder, int64_t silence, double rate,
                                        bool keeps_pitch, bool centred);
void nf_time_stretch_destroy(nf_time_stretch *stretch);

// Fills all of `out`. Returns false once the last of the file has come out.
bool nf_time_stretch_read(nf_time_stretch *stretch, nf_frame *out, size_t count);
