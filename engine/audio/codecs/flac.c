// FLAC, decoded by libFLAC. Each frame states its own position. libsndfile would hide that, and it
// stops at the first damaged frame.
#include "audio/codecs/pcm.h"

#include <FLAC/stream_decoder.h>

typedef struct flac_stream {
    nf_sound_file *file;
    FLAC__StreamDecoder *decoder;
    int rate;
    int64_t frames; // 0 if the header does not say.
    int64_t decoded_until;
    NF_ARRAY(float) samples;
    nf_block block; // Decoded, and not yet read if it has frames.
    bool has_error; // Since the last frame that was whole.
} flac_stream;

// ---- libFLAC's callbacks

static FLAC__StreamDecoderReadStatus read_file(const FLAC__StreamDecoder *decoder, FLAC__byte *out,
                                               size_t *size, void *context)
{
    (void)decoder;
    *size = fread(out, 1, *size, ((flac_stream *)context)->file->stream);
    return *size ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                 : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
}

static FLAC__StreamDecoderSeekStatus seek_file(const FLAC__StreamDecoder *decoder,
                                               FLAC__uint64 offset, void *context)
{
    (void)decoder;
    return nf_sound_file_seek(((flac_stream *)context)->file, (int64_t)offset, SEEK_SET) == 0
               ? FLAC__STREAM_DECODER_SEEK_STATUS_OK
               : FLAC__STREAM_DECODER_SEEK_STATUS_ERROR;
}

static FLAC__StreamDecoderTellStatus tell_file(const FLAC__StreamDecoder *decoder,
                                               FLAC__uint64 *offset, void *context)
{
    (void)decoder;
    *offset = (FLAC__uint64)nf_sound_file_tell(((flac_stream *)context)->file);
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
}

static FLAC__StreamDecoderLengthStatus file_size(const FLAC__StreamDecoder *decoder,
                                                 FLAC__uint64 *size, void *context)
{
    (void)decoder;
    const nf_sound_file *file = ((flac_stream *)context)->file;
    *size = (FLAC__uint64)(file->size - file->start);
    return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
}

static FLAC__bool is_at_end(const FLAC__StreamDecoder *decoder, void *context)
{
    (void)decoder;
    nf_sound_file *file = ((flac_stream *)context)->file;
    // Not feof, which MinGW's fseeko can leave set.
    return nf_sound_file_tell(file) >= file->size - file->start;
}

// After an error libFLAC may write frames of silence in place of some that were lost. Each
// overwrites the one before, so only the whole frame that ends them is read.
static FLAC__StreamDecoderWriteStatus on_frame(const FLAC__StreamDecoder *decoder,
                                               const FLAC__Frame *frame,
                                               const FLAC__int32 *const planes[], void *context)
{
    (void)decoder;
    flac_stream *stream = context;
    const FLAC__FrameHeader *header = &frame->header;
    const size_t channels = header->channels;
    const float scale = ldexpf(1, 1 - (int)header->bits_per_sample);
    NF_RESERVE(stream->samples, header->blocksize * channels);
    for (size_t channel = 0; channel < channels; channel++) {
        for (size_t i = 0; i < header->blocksize; i++) {
            stream->samples.items[i * channels + channel] = (float)planes[channel][i] * scale;
        }
    }
    stream->block =
        (nf_block){stream->samples.items, header->blocksize, stream->rate, (int)channels,
                   .seconds = (double)header->number.sample_number / stream->rate};
    stream->decoded_until = (int64_t)header->number.sample_number + header->blocksize;
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
}

static void on_metadata(const FLAC__StreamDecoder *decoder, const FLAC__StreamMetadata *metadata,
                        void *context)
{
    (void)decoder;
    flac_stream *stream = context;
    stream->rate = (int)metadata->data.stream_info.sample_rate;
    stream->frames = (int64_t)metadata->data.stream_info.total_samples;
}

static void on_error(const FLAC__StreamDecoder *decoder, FLAC__StreamDecoderErrorStatus status,
                     void *context)
{
    (void)decoder;
    (void)status;
    ((flac_stream *)context)->has_error = true;
}

// ---- The codec

static void close_flac(void *context)
{
    flac_stream *stream = context;
    FLAC__stream_decoder_delete(stream->decoder);
    free(stream->samples.items);
    free(stream);
}

static void *open_flac(nf_sound_file *file, int *rate)
{
    flac_stream *stream = NF_NEW(flac_stream);
    stream->file = file;
    stream->decoder = FLAC__stream_decoder_new();
    if (!stream->decoder) {
        nf_out_of_memory();
    }
    if (FLAC__stream_decoder_init_stream(stream->decoder, read_file, seek_file, tell_file,
                                         file_size, is_at_end, on_frame, on_metadata, on_error,
                                         stream) != FLAC__STREAM_DECODER_INIT_STATUS_OK ||
        !FLAC__stream_decoder_process_until_end_of_metadata(stream->decoder) || !stream->rate) {
        close_flac(stream);
        return NULL;
    }
    *rate = stream->rate;
    return stream;
}

// A seek into damage fails, so it is tried again further and further back.
static void seek_flac(void *context, double seconds)
{
    flac_stream *stream = context;
    int64_t frame = (int64_t)(seconds * stream->rate);
    frame = stream->frames > 0 ? NF_MIN(frame, stream->frames - 1) : frame;
    for (int64_t step = stream->rate; frame > 0; frame -= step, step *= 2) {
        if (FLAC__stream_decoder_seek_absolute(stream->decoder, (FLAC__uint64)frame)) {
            return;
        }
        FLAC__stream_decoder_flush(stream->decoder);
    }
    FLAC__stream_decoder_reset(stream->decoder);
}

static bool read_flac(void *context, nf_block *out)
{
    flac_stream *stream = context;
    while (stream->block.frames == 0 &&
           FLAC__stream_decoder_get_state(stream->decoder) < FLAC__STREAM_DECODER_END_OF_STREAM &&
           FLAC__stream_decoder_process_single(stream->decoder)) {
    }
    *out = stream->block;
    out->follows_damage = stream->has_error;
    stream->block.frames = 0;
    stream->has_error = false;
    return out->frames > 0;
}

static bool has_damaged_end(void *context)
{
    const flac_stream *stream = context;
    return stream->decoded_until < stream->frames;
}

const nf_codec nf_flac_codec = {.open = open_flac,
                                .seek = seek_flac,
                                .read = read_flac,
                                .has_damaged_end = has_damaged_end,
                                .close = close_flac,
                                .read_tags = nf_sndfile_read_tags};
