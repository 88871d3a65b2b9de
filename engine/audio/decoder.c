#include "audio/decoder.h"

#include "audio/codecs.h"
#include "audio/ogg_positions.h"

enum { SCRATCH_SAMPLES = 4096, MAX_CHANNELS = 64, MIN_RATE = 1000, MAX_RATE = 768000 };

// Lossy codecs overshoot full scale a little. A sample far beyond it is corrupt, and is muted.
#define MAX_SAMPLE 4.0F

struct nf_decoder {
    char *path;
    FILE *file;
    const nf_codec *codec;
    void *stream;
    nf_sound_format format;
    int64_t silence; // Frames of `format.lead` not yet returned.
    bool ended;
};

nf_decoder *nf_decoder_open(const char *path, nf_mp3_start mp3_start, nf_problems *problems)
{
    FILE *file = nf_sound_file_open(path, problems);
    if (!file) {
        return NULL;
    }
    nf_decoder *decoder = NF_NEW(nf_decoder);
    *decoder =
        (nf_decoder){.path = nf_string_copy(path), .file = file, .codec = nf_codec_for(file)};
    decoder->stream = decoder->codec->open(file, mp3_start, &decoder->format);
    decoder->silence = decoder->format.lead;
    const nf_sound_format format = decoder->format;
    if (!decoder->stream) {
        nf_fail(problems, path, "this is damaged, or is not OGG, MP3, FLAC, Opus or WAV audio");
    } else if (format.rate < MIN_RATE || format.rate > MAX_RATE || format.channels > MAX_CHANNELS) {
        nf_fail(problems, path, "audio of %d channels at %d Hz cannot be played", format.channels,
                format.rate);
    } else {
        return decoder;
    }
    nf_decoder_close(decoder);
    return NULL;
}

void nf_decoder_close(nf_decoder *decoder)
{
    if (!decoder) {
        return;
    }
    if (decoder->stream) {
        decoder->codec->close(decoder->stream);
    }
    fclose(decoder->file);
    free(decoder->path);
    free(decoder);
}

int nf_decoder_rate(const nf_decoder *decoder)
{
    return decoder->format.rate;
}

void nf_decoder_seek(nf_decoder *decoder, int64_t frame, bool exact)
{
    int64_t skipped = NF_MIN(frame, decoder->silence);
    decoder->silence -= skipped;
    frame -= skipped;
    if (!exact || nf_ogg_positions_are_valid(decoder->path, (double)frame / decoder->format.rate)) {
        decoder->ended = !decoder->codec->seek(decoder->stream, frame);
        return;
    }
    nf_frame discarded[SCRATCH_SAMPLES];
    while (frame > 0 && !decoder->ended) {
        frame -=
            (int64_t)nf_decoder_read(decoder, discarded, (size_t)NF_MIN(frame, SCRATCH_SAMPLES));
    }
}

static float sanitize(float sample)
{
    return fabsf(sample) <= MAX_SAMPLE ? sample : 0;
}

// Surround formats disagree on the order of their channels, so those go to both sides alike.
static nf_frame to_stereo(const float *samples, int channels)
{
    if (channels == 2) {
        return (nf_frame){sanitize(samples[0]), sanitize(samples[1])};
    }
    float sum = 0;
    for (int i = 0; i < channels; i++) {
        sum += sanitize(samples[i]);
    }
    float mono = sum / (float)channels;
    return (nf_frame){mono, mono};
}

size_t nf_decoder_read(nf_decoder *decoder, nf_frame *out, size_t count)
{
    const size_t channels = (size_t)decoder->format.channels;
    size_t done = NF_MIN(count, (size_t)decoder->silence);
    memset(out, 0, done * sizeof *out);
    decoder->silence -= (int64_t)done;
    while (done < count && !decoder->ended) {
        float samples[SCRATCH_SAMPLES];
        size_t got = decoder->codec->read(decoder->stream, samples,
                                          NF_MIN(count - done, SCRATCH_SAMPLES / channels));
        for (size_t i = 0; i < got; i++) {
            out[done++] = to_stereo(samples + i * channels, decoder->format.channels);
        }
        decoder->ended = got == 0;
    }
    return done;
}
