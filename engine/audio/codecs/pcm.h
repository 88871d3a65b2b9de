// What other codecs use of libsndfile.
#pragma once
#include "audio/codecs/codec.h"

nf_tags nf_sndfile_read_tags(nf_sound_file *file);
