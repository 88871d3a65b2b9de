#include "audio/inspect.h"

enum { BLOCK = 1024 };

bool nf_audio_inspect(const char *path, nf_mp3_start mp3_start, nf_audio_info *out,
                      nf_problems *problems)
{
    nf_decoder *decoder = nf_decoder_open(path, mp3_start, NULL, problems);
    if (!decoder) {
        return false;
    }
    nf_frame block[BLOCK];
    int64_t frames = 0;
    for (size_t got = BLOCK; got == BLOCK; frames += (int64_t)got) {
        got = nf_decoder_read(decoder, block, BLOCK);
    }
    *out =
        (nf_audio_info){frames * NF_SECOND / nf_decoder_rate(decoder), nf_decoder_damage(decoder)};
    nf_decoder_close(decoder);
    return true;
}
