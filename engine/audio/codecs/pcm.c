// WAV, AIFF and their relatives, read by libsndfile.
#include "audio/codecs/pcm.h"

#include <sndfile.h>

typedef struct pcm_stream {
    SNDFILE *sound;
    SF_INFO info;
    int64_t position;
    float samples[NF_BLOCK_SAMPLES];
} pcm_stream;

static sf_count_t file_size(void *file)
{
    return ((nf_sound_file *)file)->size - ((nf_sound_file *)file)->start;
}

static sf_count_t seek_file(sf_count_t offset, int whence, void *file)
{
    return nf_sound_file_seek(file, offset, whence) == 0 ? nf_sound_file_tell(file) : -1;
}

// A data size that is too small reads as a huge one, which libsndfile cuts to the file's length.
static sf_count_t read_file(void *out, sf_count_t size, void *context)
{
    static const uint8_t huge[] = {0xFE, 0xFF, 0xFF, 0x7F};
    nf_sound_file *file = context;
    const int64_t first =
        file->wrong_size_offset ? file->wrong_size_offset - nf_sound_file_tell(file) : size;
    const sf_count_t got = (sf_count_t)fread(out, 1, (size_t)size, file->stream);
    for (int64_t i = NF_MAX(first, 0); i < NF_MIN(first + (int64_t)sizeof huge, got); i++) {
        ((uint8_t *)out)[i] = huge[i - first];
    }
    return got;
}

static sf_count_t tell_file(void *file)
{
    return nf_sound_file_tell(file);
}

static SNDFILE *open_sound(nf_sound_file *file, SF_INFO *info)
{
    SF_VIRTUAL_IO callbacks = {file_size, seek_file, read_file, NULL, tell_file};
    return sf_open_virtual(&callbacks, SFM_READ, info, file);
}

static void *open_pcm(nf_sound_file *file, int *rate)
{
    pcm_stream *stream = NF_NEW(pcm_stream);
    stream->sound = open_sound(file, &stream->info);
    if (!stream->sound) {
        free(stream);
        return NULL;
    }
    *rate = stream->info.samplerate;
    return stream;
}

static void seek_pcm(void *context, double seconds)
{
    pcm_stream *stream = context;
    const int64_t frame = NF_MIN((int64_t)(seconds * stream->info.samplerate), stream->info.frames);
    const int64_t reached = sf_seek(stream->sound, frame, SEEK_SET);
    stream->position = NF_MAX(reached, 0);
}

static bool read_pcm(void *context, nf_block *out)
{
    pcm_stream *stream = context;
    const SF_INFO *info = &stream->info;
    const sf_count_t frames =
        sf_readf_float(stream->sound, stream->samples, NF_BLOCK_SAMPLES / info->channels);
    *out = (nf_block){stream->samples, (size_t)NF_MAX(frames, 0), info->samplerate, info->channels,
                      .seconds = (double)stream->position / info->samplerate};
    stream->position += (int64_t)out->frames;
    return frames > 0;
}

static void close_pcm(void *context)
{
    pcm_stream *stream = context;
    sf_close(stream->sound);
    free(stream);
}

nf_tags nf_sndfile_read_tags(nf_sound_file *file)
{
    SNDFILE *sound = open_sound(file, &(SF_INFO){0});
    if (!sound) {
        return (nf_tags){0};
    }
    const nf_tags tags =
        nf_tags_copy(sf_get_string(sound, SF_STR_TITLE), sf_get_string(sound, SF_STR_ARTIST));
    sf_close(sound);
    return tags;
}

const nf_codec nf_pcm_codec = {.open = open_pcm,
                               .seek = seek_pcm,
                               .read = read_pcm,
                               .close = close_pcm,
                               .read_tags = nf_sndfile_read_tags};
