#include "audio/codecs/aac_decoder.h"

const char *nf_aac_load_library(void)
{
    return nf_ffmpeg_load(&(nf_ffmpeg){0})
               ? NULL
               : "this is AAC audio, which needs FFmpeg's libraries (libavformat " AV_STRINGIFY(
                     LIBAVFORMAT_VERSION_MAJOR) "), and they are not installed";
}

bool nf_aac_decoder_open(nf_aac_decoder *decoder, const AVCodecParameters *parameters)
{
    const nf_ffmpeg *av = &decoder->av;
    const AVCodec *codec = av->avcodec_find_decoder(AV_CODEC_ID_AAC);
    decoder->context = av->avcodec_alloc_context3(codec);
    decoder->packet = av->av_packet_alloc();
    decoder->frame = av->av_frame_alloc();
    if (!decoder->context || !decoder->packet || !decoder->frame) {
        nf_out_of_memory();
    }
    decoder->context->flags2 |= AV_CODEC_FLAG2_SKIP_MANUAL; // The container times whole frames.
    return (!parameters || av->avcodec_parameters_to_context(decoder->context, parameters) >= 0) &&
           av->avcodec_open2(decoder->context, codec, NULL) >= 0;
}

void nf_aac_decoder_close(nf_aac_decoder *decoder)
{
    decoder->av.av_frame_free(&decoder->frame);
    decoder->av.av_packet_free(&decoder->packet);
    decoder->av.avcodec_free_context(&decoder->context);
    free(decoder->samples.items);
}

static int channel_count(const AVFrame *frame)
{
#if LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(57, 28, 100)
    return frame->ch_layout.nb_channels;
#else
    return frame->channels;
#endif
}

static nf_block interleave(nf_aac_decoder *decoder)
{
    const AVFrame *frame = decoder->frame;
    const size_t frames = (size_t)frame->nb_samples;
    const size_t channels = (size_t)channel_count(frame);
    NF_RESERVE(decoder->samples, frames * channels);
    for (size_t channel = 0; channel < channels; channel++) {
        const float *plane = (const float *)frame->extended_data[channel];
        for (size_t i = 0; i < frames; i++) {
            decoder->samples.items[i * channels + channel] = plane[i];
        }
    }
    return (nf_block){decoder->samples.items, frames, frame->sample_rate,
                      .channels = (int)channels};
}

bool nf_aac_decode(nf_aac_decoder *decoder, nf_block *out)
{
    const nf_ffmpeg *av = &decoder->av;
    int status = av->avcodec_send_packet(decoder->context, decoder->packet);
    av->av_packet_unref(decoder->packet);
    if (status >= 0) {
        status = av->avcodec_receive_frame(decoder->context, decoder->frame);
    }
    if (status < 0 || decoder->frame->format != AV_SAMPLE_FMT_FLTP) {
        decoder->has_error |= status != AVERROR(EAGAIN);
        return false;
    }
    *out = interleave(decoder);
    out->follows_damage = decoder->has_error;
    decoder->has_error = false;
    // A packet holds one frame. Any more are damage, and would block the next packet.
    while (av->avcodec_receive_frame(decoder->context, decoder->frame) >= 0) {
    }
    return true;
}
