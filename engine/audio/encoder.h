// Encodes music as Ogg Vorbis, for the games that take little else. Every sample keeps its time,
// and the same file always gives the same bytes.
#pragma once
#include "base/problems.h"
#include "base/progress.h"

// Whether it is MP3 or Ogg Vorbis, and is named as such.
bool nf_audio_is_mp3_or_vorbis(const char *path);

// `progress` may be NULL. Being cancelled returns false and adds no problem.
bool nf_audio_encode_vorbis(const char *path, nf_text *out, nf_progress *progress,
                            nf_problems *problems);
