// MP3, decoded by mpg123 from the frames that the seek index lists.
#pragma once
#include "audio/codecs/codec.h"

// When the first sample that is decoded belongs: negative if the encoder's delay is trimmed.
double nf_mp3_first_seconds(const nf_seek_index *index, nf_mp3_start start);
