#include "video/encoder.h"

#include "audio/codecs/ffmpeg.h"
#include "os/file.h"
#include "os/path.h"
#include "os/tree.h"

enum { SOUND_BITS_A_SECOND = 192000, KEY_FRAME_SECONDS = 4, MAX_FPS_TERM = 65535 };
#define BITS_A_PIXEL 0.12 // For the encoders that cannot be given a quality.

typedef struct output_track {
    AVCodecContext *codec;
    AVStream *stream;
    AVFrame *frame;
    int64_t position; // In pictures or in frames of sound.
} output_track;

struct nf_encoder {
    nf_ffmpeg av;
    nf_encoder_spec spec;
    nf_problems *problems;
    char *target, *temporary;
    AVFormatContext *format;
    AVPacket *packet;
    struct SwsContext *converter;
    output_track video, sound;
};

// Takes one of FFmpeg's results.
static bool check(const nf_encoder *encoder, int result)
{
    char cause[AV_ERROR_MAX_STRING_SIZE];
    if (result < 0) {
        encoder->av.av_strerror(result, cause, sizeof cause);
        return nf_fail(encoder->problems, encoder->spec.path, "cannot write it: %s", cause);
    }
    return true;
}

static void *allocated(void *block)
{
    if (!block) {
        nf_out_of_memory();
    }
    return block;
}

// ---- Opening

static void describe_video(const nf_encoder *encoder, AVCodecContext *codec)
{
    const nf_ffmpeg *av = &encoder->av;
    const nf_encoder_spec *spec = &encoder->spec;
    codec->width = spec->w;
    codec->height = spec->h;
    codec->framerate = av->av_d2q(spec->fps, MAX_FPS_TERM);
    codec->time_base = av_inv_q(codec->framerate);
    codec->sample_aspect_ratio = (AVRational){1, 1};
    codec->gop_size = (int)ceil(spec->fps * KEY_FRAME_SECONDS);
    codec->pix_fmt = AV_PIX_FMT_YUV420P;
    codec->colorspace = AVCOL_SPC_BT709;
    codec->color_primaries = AVCOL_PRI_BT709;
    codec->color_trc = AVCOL_TRC_BT709;
    codec->color_range = AVCOL_RANGE_MPEG;
    codec->thread_count = 0; // As many as suit the machine.
    if (av->av_opt_set(codec, "crf", "21", AV_OPT_SEARCH_CHILDREN) >= 0) {
        // The next slower preset would not always keep ahead of the song on two cores.
        av->av_opt_set(codec, "preset", "superfast", AV_OPT_SEARCH_CHILDREN);
    } else {
        codec->bit_rate = llround(BITS_A_PIXEL * spec->w * spec->h * spec->fps);
    }
}

// The encoder's delay gives its first packet a time before 0, and the file tells players to skip
// that much.
static void describe_sound(const nf_encoder *encoder, AVCodecContext *codec)
{
    codec->sample_fmt = AV_SAMPLE_FMT_FLTP;
    codec->sample_rate = NF_MIX_RATE;
    codec->time_base = (AVRational){1, NF_MIX_RATE};
    codec->bit_rate = SOUND_BITS_A_SECOND;
#if LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(57, 28, 100)
    codec->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
#else
    codec->channels = 2;
    codec->channel_layout = AV_CH_LAYOUT_STEREO;
#endif
    encoder->av.av_opt_set(codec, "aac_coder", "fast", AV_OPT_SEARCH_CHILDREN);
}

static bool open_track(nf_encoder *encoder, output_track *track, const char *codec_name,
                       void (*describe)(const nf_encoder *encoder, AVCodecContext *codec))
{
    const nf_ffmpeg *av = &encoder->av;
    const AVCodec *codec = av->avcodec_find_encoder_by_name(codec_name);
    if (!codec) {
        return false;
    }
    track->codec = allocated(av->avcodec_alloc_context3(codec));
    track->codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    describe(encoder, track->codec);
    if (av->avcodec_open2(track->codec, codec, NULL) < 0) {
        av->avcodec_free_context(&track->codec);
        return false;
    }
    track->frame = allocated(av->av_frame_alloc());
    track->stream = allocated(av->avformat_new_stream(encoder->format, NULL));
    track->stream->time_base = track->codec->time_base;
    track->stream->avg_frame_rate = track->codec->framerate;
    return check(encoder,
                 av->avcodec_parameters_from_context(track->stream->codecpar, track->codec));
}

static bool open_video_track(nf_encoder *encoder)
{
    static const char *const h264[] = {"libx264", "libopenh264", "h264_mf"};
    for (size_t i = 0; i < NF_COUNT(h264); i++) {
        if (open_track(encoder, &encoder->video, h264[i], describe_video)) {
            return true;
        }
    }
    nf_warn(encoder->problems, encoder->spec.path,
            "no H.264 encoder here takes this video, so it is MPEG-4, which browsers do not play");
    return open_track(encoder, &encoder->video, "mpeg4", describe_video);
}

static bool prepare_frames(nf_encoder *encoder)
{
    const nf_ffmpeg *av = &encoder->av;
    AVFrame *picture = encoder->video.frame;
    picture->format = AV_PIX_FMT_YUV420P;
    picture->width = encoder->spec.w;
    picture->height = encoder->spec.h;
    AVFrame *sound = encoder->sound.frame;
    sound->format = AV_SAMPLE_FMT_FLTP;
    sound->nb_samples = NF_ENCODER_SOUND_FRAMES;
#if LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(57, 28, 100)
    sound->ch_layout = encoder->sound.codec->ch_layout;
#else
    sound->channel_layout = encoder->sound.codec->channel_layout;
#endif
    encoder->converter = allocated(av->sws_getCachedContext(
        NULL, picture->width, picture->height, AV_PIX_FMT_RGB32, picture->width, picture->height,
        AV_PIX_FMT_YUV420P, SWS_BILINEAR, NULL, NULL, NULL));
    const int *bt709 = av->sws_getCoefficients(SWS_CS_ITU709);
    av->sws_setColorspaceDetails(encoder->converter, bt709, true, bt709, false, 0, 1 << 16,
                                 1 << 16);
    return check(encoder, av->av_frame_get_buffer(picture, 0)) &&
           check(encoder, av->av_frame_get_buffer(sound, 0));
}

static bool start_file(nf_encoder *encoder)
{
    const nf_ffmpeg *av = &encoder->av;
    char *native = nf_path_native(encoder->temporary);
    char *url = nf_string_printf("file:%s", native); // So that no name is taken for a protocol.
    const bool ok =
        check(encoder, av->avformat_alloc_output_context2(&encoder->format, NULL, "mp4", url)) &&
        check(encoder, av->avio_open(&encoder->format->pb, url, AVIO_FLAG_WRITE));
    free(url);
    free(native);
    if (!ok) {
        return false;
    }
    if (!open_video_track(encoder) ||
        !open_track(encoder, &encoder->sound, "aac", describe_sound)) {
        return nf_fail(encoder->problems, encoder->spec.path, "FFmpeg cannot encode this video");
    }
    av->av_opt_set(encoder->format, "movflags", "+faststart", AV_OPT_SEARCH_CHILDREN);
    return prepare_frames(encoder) &&
           check(encoder, av->avformat_write_header(encoder->format, NULL));
}

nf_encoder *nf_encoder_open(nf_encoder_spec spec, nf_problems *problems)
{
    nf_ffmpeg av;
    const nf_file_kind kind = nf_file_stat(spec.path).kind;
    if (kind == NF_FILE_FOLDER || kind == NF_FILE_OTHER) {
        nf_fail(problems, spec.path, "a video must go to a file, not a folder, a device or a pipe");
        return NULL;
    }
    if (!nf_ffmpeg_load_video(&av)) {
        nf_fail(problems, NULL, "making a video needs FFmpeg, which is not installed");
        return NULL;
    }
    nf_encoder *encoder = NF_NEW(nf_encoder);
    *encoder = (nf_encoder){av, spec, problems,
                            .target = nf_path_resolve(spec.path), // A link stays a link.
                            .packet = allocated(av.av_packet_alloc())};
    encoder->temporary = nf_file_temporary_path(encoder->target);
    if (!start_file(encoder)) {
        nf_encoder_close(encoder);
        return NULL;
    }
    return encoder;
}

void nf_encoder_close(nf_encoder *encoder)
{
    if (!encoder) {
        return;
    }
    const nf_ffmpeg *av = &encoder->av;
    av->avcodec_free_context(&encoder->video.codec);
    av->avcodec_free_context(&encoder->sound.codec);
    av->av_frame_free(&encoder->video.frame);
    av->av_frame_free(&encoder->sound.frame);
    av->av_packet_free(&encoder->packet);
    av->sws_freeContext(encoder->converter);
    if (encoder->format) {
        av->avio_closep(&encoder->format->pb);
        av->avformat_free_context(encoder->format);
    }
    nf_tree_delete(encoder->temporary);
    free(encoder->temporary);
    free(encoder->target);
    free(encoder);
}

// ---- Encoding

// With NULL for `frame`, it writes all that the codec still holds.
static bool encode(nf_encoder *encoder, const output_track *track, const AVFrame *frame)
{
    const nf_ffmpeg *av = &encoder->av;
    AVPacket *packet = encoder->packet;
    int result = av->avcodec_send_frame(track->codec, frame);
    while (result >= 0 && (result = av->avcodec_receive_packet(track->codec, packet)) >= 0) {
        packet->duration = track == &encoder->video ? 1 : packet->duration;
        packet->stream_index = track->stream->index;
        av->av_packet_rescale_ts(packet, track->codec->time_base, track->stream->time_base);
        result = av->av_interleaved_write_frame(encoder->format, packet);
    }
    return result == AVERROR(EAGAIN) || result == AVERROR_EOF || check(encoder, result);
}

bool nf_encoder_add_picture(nf_encoder *encoder, const SDL_Surface *picture)
{
    AVFrame *frame = encoder->video.frame;
    if (!check(encoder, encoder->av.av_frame_make_writable(frame))) {
        return false;
    }
    const uint8_t *const planes[4] = {picture->pixels};
    const int strides[4] = {picture->pitch};
    encoder->av.sws_scale(encoder->converter, planes, strides, 0, picture->h, frame->data,
                          frame->linesize);
    frame->pts = encoder->video.position++;
    return encode(encoder, &encoder->video, frame);
}

bool nf_encoder_add_sound(nf_encoder *encoder, const nf_frame *sound, int count)
{
    AVFrame *frame = encoder->sound.frame;
    if (!check(encoder, encoder->av.av_frame_make_writable(frame))) {
        return false;
    }
    for (size_t i = 0; i < (size_t)count; i++) {
        memcpy(frame->data[0] + i * sizeof(float), &sound[i].left, sizeof(float));
        memcpy(frame->data[1] + i * sizeof(float), &sound[i].right, sizeof(float));
    }
    frame->nb_samples = count;
    frame->pts = encoder->sound.position;
    encoder->sound.position += count;
    return encode(encoder, &encoder->sound, frame);
}

bool nf_encoder_finish(nf_encoder *encoder)
{
    const nf_ffmpeg *av = &encoder->av;
    return encode(encoder, &encoder->video, NULL) && encode(encoder, &encoder->sound, NULL) &&
           check(encoder, av->av_write_trailer(encoder->format)) &&
           check(encoder, av->avio_closep(&encoder->format->pb)) &&
           nf_file_sync(encoder->temporary, encoder->problems) &&
           nf_file_rename(encoder->temporary, encoder->target, encoder->problems);
}
