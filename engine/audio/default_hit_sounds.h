// The hit sounds for maps that bring none of their own. They are synthesised, so there is no file.
#pragma once
#include "audio/resampler.h"
#include "chart/chart.h"

// At the mixer's rate. The caller frees the frames.
nf_frame *nf_default_hit_sound(nf_sample_set set, nf_hit_kind kind, size_t *count);
