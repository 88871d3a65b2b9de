#include "video/container.h"

#include "base/memory.h"

enum { IO_BYTES = 65536 };
#define FORMATS "mov,avi,flv,matroska,mpeg,mpegts,mpegvideo,asf,ogg,gif"
#define NOT_A_VIDEO "this is not a video that can be played"

static int read_file(void *file, uint8_t *out, int size)
{
    const size_t got = fread(out, 1, (size_t)size, file);
    return got ? (int)got : AVERROR_EOF;
}

// Told that there is no AVSEEK_SIZE, FFmpeg finds the size by seeking.
static int64_t seek_file(void *file, int64_t offset, int whence)
{
    return !(whence & AVSEEK_SIZE) && fseeko(file, offset, whence & ~AVSEEK_FORCE) == 0
               ? ftello(file)
               : -1;
}

static bool open_format(nf_container *container, const nf_ffmpeg *av, FILE *file)
{
    uint8_t *buffer = av->av_malloc(IO_BYTES);
    container->io = av->avio_alloc_context(buffer, IO_BYTES, 0, file, read_file, NULL, seek_file);
    container->format = av->avformat_alloc_context();
    if (!buffer || !container->io || !container->format) {
        nf_out_of_memory();
    }
    container->format->pb = container->io;
    return av->av_opt_set(container->format, "format_whitelist", FORMATS, 0) >= 0 &&
           av->av_opt_set(container->format, "protocol_whitelist", "none", 0) >= 0 &&
           fseeko(file, 0, SEEK_SET) == 0 &&
           av->avformat_open_input(&container->format, "", NULL, NULL) >= 0;
}

static bool is_too_large(const AVFormatContext *format)
{
    for (unsigned i = 0; i < format->nb_streams; i++) {
        const AVCodecParameters *stream = format->streams[i]->codecpar;
        if ((int64_t)stream->width * stream->height > NF_MAX_VIDEO_MEGAPIXELS << 20) {
            return true;
        }
    }
    return false;
}

const char *nf_container_open(nf_container *container, const nf_ffmpeg *av, FILE *file)
{
    *container = (nf_container){0};
    // Finding out about the streams decodes a frame, so a size that is stated is checked first.
    if (!open_format(container, av, file) ||
        (!is_too_large(container->format) &&
         av->avformat_find_stream_info(container->format, NULL) < 0)) {
        return NOT_A_VIDEO;
    }
    if (is_too_large(container->format)) {
        return "this video is larger than the limit of 16 megapixels";
    }
    for (unsigned i = 0; i < container->format->nb_streams; i++) {
        AVStream *stream = container->format->streams[i];
        if (!container->track && stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
            !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC)) {
            container->track = stream;
        } else {
            stream->discard = AVDISCARD_ALL;
        }
    }
    return container->track ? NULL : NOT_A_VIDEO;
}

void nf_container_close(nf_container *container, const nf_ffmpeg *av)
{
    if (container->io) {
        av->avformat_close_input(&container->format);
        av->av_free(container->io->buffer);
        av->avio_context_free(&container->io);
    }
    *container = (nf_container){0};
}
