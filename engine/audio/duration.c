#include "audio/duration.h"

#include "audio/decoder.h"

enum { BLOCK = 1024 };

bool nf_audio_duration(const char *path, nf_mp3_start mp3_start, int64_t *out_us,
                       nf_problems *problems)
{
    nf_decoder *decoder = nf_decoder_open(path, mp3_start, problems);
    if (!decoder) {
        return false;
    }
    nf_frame block[BLOCK];
    int64_t frames = 0;
    for (size_t got = BLOCK; got == BLOCK; frames += (int64_t)got) {
        got = nf_decoder_read(decoder, block, BLOCK);
    }
    *out_us = frames * NF_SECOND / nf_decoder_rate(decoder);
    nf_decoder_close(decoder);
    return true;
}
