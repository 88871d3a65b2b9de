// How long a sound file is, and where it is damaged. It is decoded, since headers are often wrong.
#pragma once
#include "audio/decoder.h"

typedef struct nf_audio_info {
    int64_t duration_us;
    nf_audio_damage damage;
} nf_audio_info;

// False if it cannot be opened.
bool nf_audio_inspect(const char *path, nf_mp3_start mp3_start, nf_audio_info *out,
                      nf_problems *problems);
