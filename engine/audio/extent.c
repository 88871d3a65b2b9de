#include "audio/extent.h"

#include "audio/decoder.h"

// LAME's header can ask for a trim of 4,095 frames, to which the decoder and the header add 1,681.
enum { BLOCK = 1024, LONGEST_LEAD = 6000 };

bool nf_audio_length(const char *path, nf_mp3_start mp3_start, int64_t *out_us,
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

static double difference(const nf_frame *a, const nf_frame *b)
{
    double sum = 0;
    for (int i = 0; i < BLOCK; i++) {
        sum += fabsf(a[i].left - b[i].left) + fabsf(a[i].right - b[i].right);
    }
    return sum;
}

// The two give the same samples, so the first that are audible in one can be found in the other.
static int frames_behind(nf_decoder *gapless, nf_decoder *other)
{
    const nf_frame silence[BLOCK] = {{0}};
    nf_frame block[BLOCK] = {{0}};
    nf_frame window[BLOCK + LONGEST_LEAD] = {{0}};
    while (nf_decoder_read(gapless, block, BLOCK) == BLOCK && difference(block, silence) < 1) {
        nf_decoder_read(other, window, BLOCK);
    }
    nf_decoder_read(other, window, NF_COUNT(window));
    int best = 0;
    double least = INFINITY;
    for (int shift = 0; shift <= LONGEST_LEAD && least > 0; shift++) {
        const double error = difference(block, window + shift);
        best = error < least ? shift : best;
        least = fmin(least, error);
    }
    return best;
}

int64_t nf_audio_lead_us(const char *path, nf_mp3_start mp3_start)
{
    if (mp3_start == NF_MP3_GAPLESS) {
        return 0;
    }
    nf_decoder *gapless = nf_decoder_open(path, NF_MP3_GAPLESS, NULL);
    nf_decoder *other = nf_decoder_open(path, mp3_start, NULL);
    const int64_t lead_us =
        gapless && other ? frames_behind(gapless, other) * NF_SECOND / nf_decoder_rate(other) : 0;
    nf_decoder_close(other);
    nf_decoder_close(gapless);
    return lead_us;
}
