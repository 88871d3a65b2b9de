// libmpg123 reads MP3, because libsndfile stops early on a VBR file with no header. libsndfile
// reads the rest.
#include "audio/decoder.h"

#include "os/file.h"

#include <mpg123.h>
#include <sndfile.h>

enum { SCRATCH_SAMPLES = 4096, MAX_CHANNELS = 64, MIN_RATE = 1000, MAX_RATE = 768000 };

// Lossy codecs overshoot full scale a little. Far beyond it is damage, and must not reach ears.
#define LOUDEST 4.0F

struct nf_decoder {
    FILE *file;
    SNDFILE *sound; // One of these two is in use.
    mpg123_handle *mp3;
    int rate, channels;
    bool ended;
};

static bool open_mp3(nf_decoder *decoder)
{
    mpg123_handle *mp3 = decoder->mp3 = mpg123_new(NULL, NULL);
    long rate;
    int encoding;
    if (!mp3) {
        nf_out_of_memory();
    }
    mpg123_param(mp3, MPG123_ADD_FLAGS,
                 MPG123_GAPLESS | MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_FORCE_STEREO |
                     MPG123_SKIP_ID3V2,
                 0);
    // A frame may borrow bits from several before it, so a seek decodes those too.
    mpg123_param(mp3, MPG123_PREFRAMES, 12, 0);
    if (mpg123_open_fd(mp3, fileno(decoder->file)) != MPG123_OK ||
        mpg123_getformat(mp3, &rate, &decoder->channels, &encoding) != MPG123_OK) {
        return false;
    }
    decoder->rate = (int)rate;
    mpg123_format_none(mp3); // The format stays, even if the stream changes part way.
    return mpg123_format(mp3, rate, decoder->channels, encoding) == MPG123_OK &&
           encoding == MPG123_ENC_FLOAT_32;
}

static bool open_other(nf_decoder *decoder)
{
    SF_INFO info = {0};
    decoder->sound = sf_open_fd(fileno(decoder->file), SFM_READ, &info, SF_FALSE);
    decoder->rate = info.samplerate;
    decoder->channels = info.channels;
    return decoder->sound != NULL;
}

// Leaves the file at its start.
static bool is_container(FILE *file)
{
    static const char *const magics[] = {"OggS", "fLaC", "RIFF", "RIFX", "RF64",
                                         "riff", "FORM", "caff", NULL};
    unsigned char head[10] = {0};
    bool whole = fread(head, sizeof head, 1, file) == 1;
    if (whole && memcmp(head, "ID3", 3) == 0) { // Taggers put these in front of FLAC as well.
        long tag_size = (long)head[6] << 21 | head[7] << 14 | head[8] << 7 | head[9];
        whole = fseek(file, tag_size, SEEK_CUR) == 0 && fread(head, 4, 1, file) == 1;
    }
    rewind(file);
    for (size_t i = 0; whole && magics[i]; i++) {
        if (memcmp(head, magics[i], 4) == 0) {
            return true;
        }
    }
    return false;
}

nf_decoder *nf_decoder_open(const char *path, nf_problems *problems)
{
    FILE *file = nf_file_open(path, problems);
    if (!file) {
        return NULL;
    }
    setvbuf(file, NULL, _IONBF, 0); // The libraries read the descriptor, from where we leave it.
    nf_decoder *decoder = NF_NEW(nf_decoder);
    decoder->file = file;
    if (!(is_container(file) ? open_other(decoder) : open_mp3(decoder))) {
        nf_fail(problems, path, "this is damaged, or is not OGG, MP3, FLAC, Opus or WAV audio");
    } else if (decoder->rate < MIN_RATE || decoder->rate > MAX_RATE ||
               decoder->channels > MAX_CHANNELS) {
        nf_fail(problems, path, "audio of %d channels at %d Hz cannot be played", decoder->channels,
                decoder->rate);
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
    if (decoder->sound) {
        sf_close(decoder->sound);
    }
    mpg123_delete(decoder->mp3);
    fclose(decoder->file);
    free(decoder);
}

int nf_decoder_rate(const nf_decoder *decoder)
{
    return decoder->rate;
}

void nf_decoder_seek(nf_decoder *decoder, int64_t frame)
{
    int64_t reached = decoder->mp3 ? mpg123_seek(decoder->mp3, frame, SEEK_SET)
                                   : sf_seek(decoder->sound, frame, SEEK_SET);
    decoder->ended = reached != frame;
}

static size_t read_interleaved(nf_decoder *decoder, float *samples, size_t frames)
{
    if (decoder->sound) {
        sf_count_t got = sf_readf_float(decoder->sound, samples, (sf_count_t)frames);
        return (size_t)NF_MAX(got, 0);
    }
    size_t frame_bytes = sizeof(float) * (size_t)decoder->channels;
    size_t bytes = 0;
    while (mpg123_read(decoder->mp3, samples, frames * frame_bytes, &bytes) == MPG123_NEW_FORMAT &&
           bytes == 0) {
    }
    return bytes / frame_bytes;
}

static float tame(float sample)
{
    return fabsf(sample) <= LOUDEST ? sample : 0;
}

// Surround formats disagree on the order of their channels, so those go to both sides alike.
static nf_frame to_stereo(const float *samples, int channels)
{
    if (channels == 2) {
        return (nf_frame){tame(samples[0]), tame(samples[1])};
    }
    float sum = 0;
    for (int i = 0; i < channels; i++) {
        sum += tame(samples[i]);
    }
    float mono = sum / sqrtf((float)channels);
    return (nf_frame){mono, mono};
}

size_t nf_decoder_read(nf_decoder *decoder, nf_frame *out, size_t count)
{
    const size_t channels = (size_t)decoder->channels;
    size_t done = 0;
    while (done < count && !decoder->ended) {
        float samples[SCRATCH_SAMPLES];
        size_t got =
            read_interleaved(decoder, samples, NF_MIN(count - done, SCRATCH_SAMPLES / channels));
        for (size_t i = 0; i < got; i++) {
            out[done++] = to_stereo(samples + i * channels, decoder->channels);
        }
        decoder->ended = got == 0;
    }
    return done;
}
