// FFmpeg's functions, loaded on first use. Debian's build pulls in over a hundred other libraries,
// which would double the launch time, and the game must run without it.
#pragma once
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libswscale/swscale.h>
#include <stdbool.h>

#define NF_FFMPEG_FUNCTIONS(X)                                                                     \
    X(avutil, av_dict_get)                                                                         \
    X(avutil, av_frame_alloc)                                                                      \
    X(avutil, av_frame_free)                                                                       \
    X(avutil, av_free)                                                                             \
    X(avutil, av_log_set_level)                                                                    \
    X(avutil, av_malloc)                                                                           \
    X(avcodec, av_new_packet)                                                                      \
    X(avcodec, av_packet_alloc)                                                                    \
    X(avcodec, av_packet_free)                                                                     \
    X(avcodec, av_packet_get_side_data)                                                            \
    X(avcodec, av_packet_unref)                                                                    \
    X(avcodec, avcodec_alloc_context3)                                                             \
    X(avcodec, avcodec_find_decoder)                                                               \
    X(avcodec, avcodec_flush_buffers)                                                              \
    X(avcodec, avcodec_free_context)                                                               \
    X(avcodec, avcodec_open2)                                                                      \
    X(avcodec, avcodec_parameters_to_context)                                                      \
    X(avcodec, avcodec_receive_frame)                                                              \
    X(avcodec, avcodec_send_packet)                                                                \
    X(avformat, av_find_input_format)                                                              \
    X(avformat, av_read_frame)                                                                     \
    X(avformat, av_seek_frame)                                                                     \
    X(avformat, avformat_alloc_context)                                                            \
    X(avformat, avformat_close_input)                                                              \
    X(avformat, avformat_open_input)                                                               \
    X(avformat, avio_alloc_context)                                                                \
    X(avformat, avio_context_free)

#define NF_FFMPEG_VIDEO_FUNCTIONS(X)                                                               \
    X(avutil, av_d2q)                                                                              \
    X(avutil, av_frame_apply_cropping)                                                             \
    X(avutil, av_frame_clone)                                                                      \
    X(avutil, av_frame_get_buffer)                                                                 \
    X(avutil, av_frame_make_writable)                                                              \
    X(avutil, av_opt_set)                                                                          \
    X(avutil, av_strerror)                                                                         \
    X(avcodec, av_packet_rescale_ts)                                                               \
    X(avcodec, avcodec_find_encoder_by_name)                                                       \
    X(avcodec, avcodec_parameters_from_context)                                                    \
    X(avcodec, avcodec_receive_packet)                                                             \
    X(avcodec, avcodec_send_frame)                                                                 \
    X(avformat, av_guess_sample_aspect_ratio)                                                      \
    X(avformat, av_index_search_timestamp)                                                         \
    X(avformat, av_interleaved_write_frame)                                                        \
    X(avformat, av_write_trailer)                                                                  \
    X(avformat, avformat_alloc_output_context2)                                                    \
    X(avformat, avformat_find_stream_info)                                                         \
    X(avformat, avformat_free_context)                                                             \
    X(avformat, avformat_new_stream)                                                               \
    X(avformat, avformat_write_header)                                                             \
    X(avformat, avio_closep)                                                                       \
    X(avformat, avio_open)                                                                         \
    X(swscale, sws_freeContext)                                                                    \
    X(swscale, sws_getCachedContext)                                                               \
    X(swscale, sws_getCoefficients)                                                                \
    X(swscale, sws_scale)                                                                          \
    X(swscale, sws_setColorspaceDetails)

typedef struct nf_ffmpeg {
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define NF_DECLARE_FUNCTION(library, name) __typeof__(name) *name;
    NF_FFMPEG_FUNCTIONS(NF_DECLARE_FUNCTION)
    NF_FFMPEG_VIDEO_FUNCTIONS(NF_DECLARE_FUNCTION)
#undef NF_DECLARE_FUNCTION
} nf_ffmpeg;

// The first call takes about a tenth of a second. False if FFmpeg is not installed, in the major
// version that the game was built with.
bool nf_ffmpeg_load(nf_ffmpeg *out);
bool nf_ffmpeg_load_video(nf_ffmpeg *out); // The same, with the functions for video as well.
