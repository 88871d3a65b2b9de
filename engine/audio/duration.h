// How long a sound file is. It is found by decoding, since headers are often wrong.
#pragma once
#include "base/problems.h"
#include "chart/chart.h"

// Decodes the whole file. False if it cannot be opened.
bool nf_audio_duration(const char *path, nf_mp3_start mp3_start, int64_t *out_us,
                       nf_problems *problems);
