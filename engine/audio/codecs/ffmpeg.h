// FFmpeg's functions, loaded on first use. Debian's build pulls in over a hundred other libraries,
// which would double the launch time, and the game must run without it.
#pragma once
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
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

typedef struct nf_ffmpeg {
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define NF_DECLARE_FUNCTION(library, name) __typeof__(name) *name;
    NF_FFMPEG_FUNCTIONS(NF_DECLARE_FUNCTION)
#undef NF_DECLARE_FUNCTION
} nf_ffmpeg;

// The first call takes about a tenth of a second. False if FFmpeg is not installed, in the major
// version that the game was built with.
bool nf_ffmpeg_load(nf_ffmpeg *out);
