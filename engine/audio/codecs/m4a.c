// AAC in an MP4 container. FFmpeg reads it through our own file, and only as MP4, so that no file
// can make it open another or reach the network.
#include "audio/codecs/aac_decoder.h"

enum { IO_BYTES = 32768 };
#define PRE_ROLL_SECONDS 0.25 // Each frame overlaps the one before, and HE-AAC looks further back.
#define JITTER_SECONDS 0.002  // Timestamps may be rounded to the millisecond.

typedef struct m4a_stream {
    nf_aac_decoder decoder;
    AVIOContext *io;
    AVFormatContext *container;
    const AVStream *track;
    nf_block first; // Decoded on opening, to learn the rate. It has frames until it is read.
    int delay;      // See untimed_delay.
    double seconds; // Where the last block ended.
} m4a_stream;

static int read_file(void *file, uint8_t *out, int size)
{
    const size_t got = fread(out, 1, (size_t)size, ((nf_sound_file *)file)->stream);
    return got ? (int)got : AVERROR_EOF;
}

static int64_t seek_file(void *context, int64_t offset, int whence)
{
    nf_sound_file *file = context;
    if (whence & AVSEEK_SIZE) {
        return file->size - file->start;
    }
    return nf_sound_file_seek(file, offset, whence & ~AVSEEK_FORCE) == 0 ? nf_sound_file_tell(file)
                                                                         : -1;
}

static bool open_container(m4a_stream *stream, nf_sound_file *file)
{
    const nf_ffmpeg *av = &stream->decoder.av;
    uint8_t *buffer = av->av_malloc(IO_BYTES);
    stream->io = av->avio_alloc_context(buffer, IO_BYTES, 0, file, read_file, NULL, seek_file);
    stream->container = av->avformat_alloc_context();
    if (!buffer || !stream->io || !stream->container) {
        nf_out_of_memory();
    }
    stream->container->pb = stream->io;
    if (av->avformat_open_input(&stream->container, "", av->av_find_input_format("mov"), NULL) <
        0) {
        return false;
    }
    for (unsigned i = 0; i < stream->container->nb_streams; i++) {
        AVStream *track = stream->container->streams[i];
        if (!stream->track && track->codecpar->codec_id == AV_CODEC_ID_AAC) {
            stream->track = track;
        } else {
            track->discard = AVDISCARD_ALL;
        }
    }
    return stream->track != NULL;
}

// An edit list gives the encoder's delay negative timestamps. iTunes states it in a tag instead,
// and FFmpeg passes that on with the first packet. Returns it in samples.
static int untimed_delay(const nf_ffmpeg *av, const AVPacket *packet)
{
    const uint8_t *skip = av->av_packet_get_side_data(packet, AV_PKT_DATA_SKIP_SAMPLES, NULL);
    return skip && packet->pts == 0 && !(packet->flags & AV_PKT_FLAG_DISCARD)
               ? skip[0] | skip[1] << 8
               : 0;
}

static bool decode_next(m4a_stream *stream, nf_block *out)
{
    nf_aac_decoder *decoder = &stream->decoder;
    AVPacket *packet = decoder->packet;
    while (decoder->av.av_read_frame(stream->container, packet) >= 0) {
        const double timestamp = (double)packet->pts * av_q2d(stream->track->time_base);
        if (packet->stream_index != stream->track->index || packet->pts == AV_NOPTS_VALUE) {
            decoder->av.av_packet_unref(packet);
            continue;
        }
        stream->delay = NF_MAX(stream->delay, untimed_delay(&decoder->av, packet));
        packet->flags &= ~AV_PKT_FLAG_DISCARD;
        if (nf_aac_decode(decoder, out)) {
            const double seconds = timestamp - (double)stream->delay / out->rate;
            const bool follows_on = fabs(seconds - stream->seconds) < JITTER_SECONDS;
            out->seconds = follows_on ? stream->seconds : seconds;
            stream->seconds = out->seconds + (double)out->frames / out->rate;
            return true;
        }
    }
    return false;
}

static void close_m4a(void *context)
{
    m4a_stream *stream = context;
    const nf_ffmpeg *av = &stream->decoder.av;
    av->avformat_close_input(&stream->container);
    av->av_free(stream->io->buffer);
    av->avio_context_free(&stream->io);
    nf_aac_decoder_close(&stream->decoder);
    free(stream);
}

static void *open_m4a(nf_sound_file *file, int *rate)
{
    m4a_stream *stream = NF_NEW(m4a_stream);
    stream->seconds = -INFINITY;
    if (!nf_ffmpeg_load(&stream->decoder.av)) {
        free(stream);
        return NULL;
    }
    if (!open_container(stream, file) ||
        !nf_aac_decoder_open(&stream->decoder, stream->track->codecpar) ||
        !decode_next(stream, &stream->first)) {
        close_m4a(stream);
        return NULL;
    }
    *rate = stream->first.rate;
    return stream;
}

static void seek_m4a(void *context, double seconds)
{
    m4a_stream *stream = context;
    const nf_ffmpeg *av = &stream->decoder.av;
    const double target = (seconds - PRE_ROLL_SECONDS) / av_q2d(stream->track->time_base);
    if (target > 0 && av->av_seek_frame(stream->container, stream->track->index,
                                        (int64_t)fmin(target, 1e18), AVSEEK_FLAG_BACKWARD) >= 0) {
        av->avcodec_flush_buffers(stream->decoder.context);
        stream->first.frames = 0;
        stream->seconds = -INFINITY;
    }
}

static bool read_m4a(void *context, nf_block *out)
{
    m4a_stream *stream = context;
    *out = stream->first;
    stream->first.frames = 0;
    return out->frames > 0 || decode_next(stream, out);
}

static nf_tags read_m4a_tags(nf_sound_file *file)
{
    m4a_stream *stream = open_m4a(file, &(int){0});
    if (!stream) {
        return (nf_tags){0};
    }
    const AVDictionary *metadata = stream->container->metadata;
    const AVDictionaryEntry *title = stream->decoder.av.av_dict_get(metadata, "title", NULL, 0);
    const AVDictionaryEntry *artist = stream->decoder.av.av_dict_get(metadata, "artist", NULL, 0);
    const nf_tags tags = nf_tags_copy(title ? title->value : NULL, artist ? artist->value : NULL);
    close_m4a(stream);
    return tags;
}

static bool has_damaged_end(void *context)
{
    return ((m4a_stream *)context)->decoder.has_error;
}

const nf_codec nf_m4a_codec = {.load_library = nf_aac_load_library,
                               .open = open_m4a,
                               .seek = seek_m4a,
                               .read = read_m4a,
                               .has_damaged_end = has_damaged_end,
                               .close = close_m4a,
                               .read_tags = read_m4a_tags};
