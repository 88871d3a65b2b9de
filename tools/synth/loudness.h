// Measures loudness in LUFS.
#pragma once
#include "dsp.h"

#define SILENCE_LUFS (-70.0)

// Integrated loudness after ITU-R BS.1770. Quiet passages are gated out, so a track that plays in
// one section measures the same as if it played throughout. SILENCE_LUFS when nothing sounds.
double loudness_lufs(sound audio);
