#include "video/decoder.h"

#include "os/file.h"
#include "video/container.h"

#define NO_TIME INT64_MIN
#define LATE_US (150 * NF_MS)         // With further to go, it drops what no other frame needs.
#define SEEK_US (500 * NF_MS)         // Less than this is quicker to decode than to seek over.
#define BLIND_SEEK_US (5 * NF_SECOND) // The same, where no index says that a key frame is between.
#define DEFAULT_FRAME_US (40 * NF_MS)
enum { HD_HEIGHT = 720, MAX_PIXEL_ASPECT = 8 };

typedef struct timed_frame {
    AVFrame *frame;
    int64_t us; // NO_TIME if there is no frame.
} timed_frame;

struct nf_video_decoder {
    nf_ffmpeg av;
    const atomic_bool *cancelled;
    FILE *file;
    nf_container container;
    AVCodecContext *codec;
    AVPacket *packet;
    struct SwsContext *scaler;
    int64_t origin_us; // The first frame's timestamp.
    int64_t frame_us;  // How long a frame lasts if the file does not say.
    // A frame shows until the next one's time, so decoding is always one ahead.
    timed_frame shown, next;
};

static int64_t to_us(const nf_video_decoder *decoder, int64_t timestamp)
{
    return nf_us((double)timestamp * av_q2d(decoder->container.track->time_base));
}

static int64_t to_timestamp(const nf_video_decoder *decoder, int64_t us)
{
    const double ticks =
        nf_seconds(us + decoder->origin_us) / av_q2d(decoder->container.track->time_base);
    return llround(fmax(-1e18, fmin(ticks, 1e18)));
}

// ---- Decoding in order

// A damaged packet is passed over. False once the file and the codec are both drained.
static bool receive_frame(nf_video_decoder *decoder, AVFrame *out)
{
    const nf_ffmpeg *av = &decoder->av;
    while (decoder->codec && !*decoder->cancelled) {
        if (av->avcodec_receive_frame(decoder->codec, out) >= 0) {
            return true;
        }
        if (av->av_read_frame(decoder->container.format, decoder->packet) < 0) {
            av->avcodec_send_packet(decoder->codec, NULL);
            return av->avcodec_receive_frame(decoder->codec, out) >= 0;
        }
        if (decoder->packet->stream_index == decoder->container.track->index) {
            av->avcodec_send_packet(decoder->codec, decoder->packet);
        }
        av->av_packet_unref(decoder->packet);
    }
    return false;
}

static int64_t time_of(const nf_video_decoder *decoder, const AVFrame *frame)
{
    const int64_t timestamp = frame->best_effort_timestamp;
    return timestamp == AV_NOPTS_VALUE ? NO_TIME : to_us(decoder, timestamp) - decoder->origin_us;
}

// Makes the next frame the shown one, and decodes another.
static void advance(nf_video_decoder *decoder)
{
    const timed_frame spare = decoder->shown;
    decoder->shown = decoder->next;
    decoder->next = (timed_frame){spare.frame, NO_TIME};
    if (receive_frame(decoder, spare.frame)) {
        const int64_t us = time_of(decoder, spare.frame);
        decoder->next.us =
            us == NO_TIME ? decoder->shown.us + decoder->frame_us : NF_MAX(us, decoder->shown.us);
    }
}

// ---- Starting and seeking

static bool open_codec(nf_video_decoder *decoder)
{
    const nf_ffmpeg *av = &decoder->av;
    const AVStream *track = decoder->container.track;
    const AVCodec *codec = av->avcodec_find_decoder(track->codecpar->codec_id);
    decoder->codec = codec ? av->avcodec_alloc_context3(codec) : NULL;
    if (!decoder->codec || av->avcodec_parameters_to_context(decoder->codec, track->codecpar) < 0) {
        return false;
    }
    decoder->codec->max_pixels = NF_MAX_VIDEO_MEGAPIXELS << 20;
    decoder->codec->pkt_timebase = track->time_base;
    const double fps =
        av_q2d(track->avg_frame_rate.num > 0 ? track->avg_frame_rate : track->r_frame_rate);
    decoder->frame_us = fps > 0 && fps <= 1000 ? nf_us(1 / fps) : DEFAULT_FRAME_US;
    return track->time_base.num > 0 && av->avcodec_open2(decoder->codec, codec, NULL) >= 0;
}

// Opening the file again is the one way back to the first frame that works in every format.
// Returns NULL, or else the cause of failure.
static const char *start_over(nf_video_decoder *decoder)
{
    decoder->av.avcodec_free_context(&decoder->codec);
    nf_container_close(&decoder->container, &decoder->av);
    decoder->shown.us = decoder->next.us = NO_TIME;
    const char *error = nf_container_open(&decoder->container, &decoder->av, decoder->file);
    if (error || !open_codec(decoder) || !receive_frame(decoder, decoder->next.frame)) {
        decoder->av.avcodec_free_context(&decoder->codec);
        return error ? error : "this video is damaged, or FFmpeg has no decoder for it";
    }
    const int64_t first = decoder->next.frame->best_effort_timestamp;
    decoder->origin_us = first == AV_NOPTS_VALUE ? 0 : to_us(decoder, first);
    decoder->next.us = 0;
    advance(decoder);
    return NULL;
}

// Seeks to `aim_us`, and returns whether the key frame that it finds is no later than `latest_us`.
static bool try_seek(nf_video_decoder *decoder, int64_t aim_us, int64_t latest_us)
{
    const nf_ffmpeg *av = &decoder->av;
    if (av->av_seek_frame(decoder->container.format, decoder->container.track->index,
                          to_timestamp(decoder, aim_us), AVSEEK_FLAG_BACKWARD) < 0) {
        return false;
    }
    av->avcodec_flush_buffers(decoder->codec);
    while (receive_frame(decoder, decoder->next.frame)) {
        decoder->next.us = time_of(decoder, decoder->next.frame);
        if (decoder->next.us == NO_TIME || decoder->next.us > latest_us) {
            return false;
        }
        if (decoder->next.frame->pict_type == AV_PICTURE_TYPE_I) {
            advance(decoder);
            return true;
        }
    }
    return false;
}

// Some formats land after the time that was asked for, or between key frames.
static void seek(nf_video_decoder *decoder, int64_t us)
{
    const int64_t stated_us = decoder->container.format->duration;
    const int64_t aim_us = stated_us > 0 ? NF_MIN(us, stated_us) : us;
    decoder->codec->skip_frame = AVDISCARD_DEFAULT;
    for (int64_t back_us = 0; back_us < aim_us; back_us = 2 * back_us + SEEK_US) {
        if (try_seek(decoder, aim_us - back_us, us) || *decoder->cancelled) {
            return;
        }
    }
    start_over(decoder);
}

// The place in the file's index of the frame at about `us`, or a negative number.
static int find_in_index(const nf_video_decoder *decoder, int64_t us, int flags)
{
    return decoder->av.av_index_search_timestamp(decoder->container.track,
                                                 to_timestamp(decoder, us), flags);
}

static bool is_worth_seeking_ahead(const nf_video_decoder *decoder, int64_t us)
{
    const int64_t from_us = decoder->next.us;
    if (from_us == NO_TIME || us - from_us < SEEK_US) {
        return false;
    }
    const bool passes_key_frame = find_in_index(decoder, us, AVSEEK_FLAG_BACKWARD) >
                                  find_in_index(decoder, from_us, AVSEEK_FLAG_BACKWARD);
    const bool is_past_index = find_in_index(decoder, us, AVSEEK_FLAG_ANY) < 0;
    return passes_key_frame || (is_past_index && us - from_us > BLIND_SEEK_US);
}

nf_frame_times nf_video_decoder_go_to(nf_video_decoder *decoder, int64_t us, bool may_drop)
{
    us = NF_MAX(us, 0);
    if (decoder->codec && (us < decoder->shown.us || is_worth_seeking_ahead(decoder, us))) {
        seek(decoder, us);
    }
    while (decoder->codec && decoder->next.us != NO_TIME && decoder->next.us <= us) {
        // The last frames are never dropped, since they give the video's length.
        const int64_t stated_us = decoder->container.format->duration;
        const bool is_late =
            may_drop && us - decoder->next.us > LATE_US && decoder->next.us < stated_us - NF_SECOND;
        decoder->codec->skip_frame = is_late ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
        advance(decoder);
    }
    const int64_t from_us = NF_MAX(decoder->shown.us, 0);
    return (nf_frame_times){from_us, decoder->next.us == NO_TIME ? from_us + decoder->frame_us
                                                                 : decoder->next.us};
}

// ---- Scaling

// A file that does not say is taken as players take it, by its size.
static void set_colors(const nf_video_decoder *decoder, const AVFrame *frame, int full_height)
{
    const nf_ffmpeg *av = &decoder->av;
    const int usual = full_height >= HD_HEIGHT ? SWS_CS_ITU709 : SWS_CS_ITU601;
    const int *matrix = av->sws_getCoefficients(
        frame->colorspace == AVCOL_SPC_UNSPECIFIED ? usual : (int)frame->colorspace);
    av->sws_setColorspaceDetails(decoder->scaler, matrix, frame->color_range == AVCOL_RANGE_JPEG,
                                 matrix, true, 0, 1 << 16, 1 << 16);
}

// On even pixels, where the planes of colour also have one.
static bool crop(const nf_ffmpeg *av, AVFrame *frame, SDL_Rect part)
{
    frame->crop_left = (size_t)(part.x & ~1);
    frame->crop_top = (size_t)(part.y & ~1);
    frame->crop_right = (size_t)(frame->width - part.w) - frame->crop_left;
    frame->crop_bottom = (size_t)(frame->height - part.h) - frame->crop_top;
    return av->av_frame_apply_cropping(frame, AV_FRAME_CROP_UNALIGNED) >= 0;
}

static bool scale(nf_video_decoder *decoder, AVFrame *frame, nf_fit fit, nf_bitmap *out)
{
    const nf_ffmpeg *av = &decoder->av;
    const int full_height = frame->height;
    const double aspect =
        av_q2d(av->av_guess_sample_aspect_ratio(NULL, decoder->container.track, frame));
    const bool is_plausible = aspect <= MAX_PIXEL_ASPECT && aspect * MAX_PIXEL_ASPECT >= 1;
    if (!crop(av, frame,
              nf_bitmap_fit(out, fit, frame->width, frame->height, is_plausible ? aspect : 1))) {
        return false;
    }
    decoder->scaler =
        av->sws_getCachedContext(decoder->scaler, frame->width, frame->height, frame->format,
                                 out->w, out->h, AV_PIX_FMT_RGB32, SWS_BILINEAR, NULL, NULL, NULL);
    if (!decoder->scaler) {
        return false;
    }
    set_colors(decoder, frame, full_height);
    uint8_t *const planes[4] = {(uint8_t *)out->pixels.items};
    const int strides[4] = {out->stride * (int)sizeof(uint32_t)};
    return av->sws_scale(decoder->scaler, (const uint8_t *const *)frame->data, frame->linesize, 0,
                         frame->height, planes, strides) > 0;
}

void nf_video_decoder_paint(nf_video_decoder *decoder, nf_fit fit, nf_bitmap *out)
{
    AVFrame *frame =
        decoder->shown.us == NO_TIME ? NULL : decoder->av.av_frame_clone(decoder->shown.frame);
    if (!frame || !scale(decoder, frame, fit, out)) {
        out->w = out->h = 0;
    }
    decoder->av.av_frame_free(&frame);
}

// ---- Opening

nf_video_decoder *nf_video_decoder_open(const char *path, const atomic_bool *cancelled,
                                        nf_problems *problems)
{
    nf_ffmpeg av;
    if (!nf_ffmpeg_load_video(&av)) {
        nf_warn(problems, path, "this video is not shown, because FFmpeg is not installed");
        return NULL;
    }
    nf_video_decoder *decoder = NF_NEW(nf_video_decoder);
    *decoder = (nf_video_decoder){.av = av,
                                  .cancelled = cancelled,
                                  .file = nf_file_open(path, NULL),
                                  .packet = av.av_packet_alloc(),
                                  .shown.frame = av.av_frame_alloc(),
                                  .next.frame = av.av_frame_alloc()};
    if (!decoder->packet || !decoder->shown.frame || !decoder->next.frame) {
        nf_out_of_memory();
    }
    const char *error = decoder->file ? start_over(decoder) : "this video cannot be opened";
    if (error) {
        nf_warn(problems, path, "%s", error);
        nf_video_decoder_close(decoder);
        return NULL;
    }
    return decoder;
}

void nf_video_decoder_close(nf_video_decoder *decoder)
{
    if (!decoder) {
        return;
    }
    const nf_ffmpeg *av = &decoder->av;
    av->sws_freeContext(decoder->scaler);
    av->av_frame_free(&decoder->shown.frame);
    av->av_frame_free(&decoder->next.frame);
    av->av_packet_free(&decoder->packet);
    av->avcodec_free_context(&decoder->codec);
    nf_container_close(&decoder->container, av);
    if (decoder->file) {
        fclose(decoder->file);
    }
    free(decoder);
}
