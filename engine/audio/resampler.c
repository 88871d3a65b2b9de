#include "audio/resampler.h"

#include <soxr.h>

enum { INPUT_FRAMES = 1024 };

struct nf_resampler {
    nf_decoder *decoder;
    soxr_t soxr;
    int64_t silence;            // Frames still to come before the file's first.
    double ratio;               // Frames out for each one in.
    int64_t supplied, produced; // Supplied counts only until the file ends.
    bool ended;
    nf_frame input[INPUT_FRAMES];
};

static size_t read_input(void *context, soxr_in_t *data, size_t wanted)
{
    nf_resampler *resampler = context;
    size_t count = NF_CLAMP(wanted, 1, INPUT_FRAMES);
    size_t lead = (size_t)NF_MIN(resampler->silence, (int64_t)count);
    memset(resampler->input, 0, sizeof resampler->input);
    resampler->silence -= (int64_t)lead;
    size_t real = lead + nf_decoder_read(resampler->decoder, resampler->input + lead, count - lead);
    resampler->supplied += (int64_t)real;
    resampler->ended = real < count;
    *data = resampler->input;
    return count;
}

nf_resampler *nf_resampler_create(nf_decoder *decoder, int64_t silence, double rate)
{
    nf_resampler *resampler = NF_NEW(nf_resampler);
    resampler->decoder = decoder;
    resampler->silence = silence;
    resampler->ratio = NF_MIX_RATE / (nf_decoder_rate(decoder) * rate);
    resampler->soxr =
        soxr_create(nf_decoder_rate(decoder) * rate, NF_MIX_RATE, 2, NULL, NULL, NULL, NULL);
    if (!resampler->soxr) {
        nf_out_of_memory();
    }
    soxr_set_input_fn(resampler->soxr, read_input, resampler, INPUT_FRAMES);
    return resampler;
}

void nf_resampler_destroy(nf_resampler *resampler)
{
    soxr_delete(resampler->soxr);
    free(resampler);
}

bool nf_resampler_read(nf_resampler *resampler, nf_frame *out, size_t count)
{
    size_t done = soxr_output(resampler->soxr, out, count);
    memset(out + done, 0, (count - done) * sizeof *out);
    resampler->produced += (int64_t)count;
    return !resampler->ended ||
           (double)resampler->produced < (double)resampler->supplied * resampler->ratio;
}
