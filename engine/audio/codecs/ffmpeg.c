#include "audio/codecs/ffmpeg.h"

#include "os/shared_library.h"

#define LOAD_FUNCTION(library, name)                                                               \
    out->name = (__typeof__(out->name))nf_shared_library_function(library, #name);                 \
    is_complete &= out->name != NULL;

// Sound needs no scaler, and must not fail for the lack of one.
static bool load(nf_ffmpeg *out, bool with_video)
{
    nf_shared_library *avutil = nf_shared_library_load("avutil", LIBAVUTIL_VERSION_MAJOR);
    nf_shared_library *avcodec = nf_shared_library_load("avcodec", LIBAVCODEC_VERSION_MAJOR);
    nf_shared_library *avformat = nf_shared_library_load("avformat", LIBAVFORMAT_VERSION_MAJOR);
    bool is_complete = true;
    NF_FFMPEG_FUNCTIONS(LOAD_FUNCTION)
    if (with_video) {
        nf_shared_library *swscale = nf_shared_library_load("swscale", LIBSWSCALE_VERSION_MAJOR);
        NF_FFMPEG_VIDEO_FUNCTIONS(LOAD_FUNCTION)
    }
    if (is_complete) {
        out->av_log_set_level(AV_LOG_QUIET);
    }
    return is_complete;
}

bool nf_ffmpeg_load(nf_ffmpeg *out)
{
    return load(out, false);
}

bool nf_ffmpeg_load_video(nf_ffmpeg *out)
{
    return load(out, true);
}
