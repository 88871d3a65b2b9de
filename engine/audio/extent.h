// Where a sound file starts and ends. Both are found by decoding, since headers are often wrong.
#pragma once
#include "base/problems.h"
#include "core/chart.h"

// Decodes the whole file. False if it cannot be opened.
bool nf_audio_length(const char *path, nf_mp3_start mp3_start, int64_t *out_us,
                     nf_problems *problems);

// How much later a sound comes on the clock of `mp3_start` than on the gapless decoder's. It is 0
// for anything but an MP3.
int64_t nf_audio_lead_us(const char *path, nf_mp3_start mp3_start);
