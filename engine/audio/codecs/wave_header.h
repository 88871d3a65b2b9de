// The parts of a WAV file's header that libsndfile does not show, or believes when they are wrong.
#pragma once
#include "audio/codecs/codec.h"

typedef struct nf_wave_header {
    int format; // The tag of the "fmt " chunk, such as 1 for PCM.
    int64_t bytes_per_second;
    int64_t data_offset, data_size; // The offset is from the file's `start`; 0 if there is no data.
} nf_wave_header;

// `head` is the first bytes of a file. Zeroed if it is not a WAV.
nf_wave_header nf_wave_header_parse(const uint8_t *head, size_t size);

// Whether the sound goes on past its stated size, as when a recorder stops before it has written
// the final one.
bool nf_wave_is_understated(nf_sound_file *file, const nf_wave_header *header);
