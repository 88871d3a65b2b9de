// Raw AAC in ADTS frames, as in an .aac file. It does not state the encoder's delay, so none is
// trimmed.
#include "audio/codecs/aac_decoder.h"
#include "audio/codecs/frame_header.h"
#include "audio/codecs/frame_scan.h"

typedef struct adts_stream {
    nf_sound_file *file;
    nf_aac_decoder decoder;
    size_t next_run;
    nf_text bytes; // Of the current run.
    size_t used;
    double seconds;
} adts_stream;

static bool start_next_run(adts_stream *stream)
{
    if (!nf_frame_run_read(stream->file, stream->next_run, &stream->bytes)) {
        return false;
    }
    const nf_frame_run *run = &stream->file->index.runs.items[stream->next_run++];
    stream->used = 0;
    stream->seconds = run->seconds;
    stream->decoder.has_error |= run->follows_damage;
    return true;
}

static bool read_adts(void *context, nf_block *out)
{
    adts_stream *stream = context;
    while (stream->used < stream->bytes.count || start_next_run(stream)) {
        if (stream->bytes.count == 0) {
            continue;
        }
        const uint8_t *bytes = (const uint8_t *)stream->bytes.items + stream->used;
        const size_t left = stream->bytes.count - stream->used;
        const nf_frame_header header = nf_frame_header_parse(bytes, left);
        if (header.size == 0 || (size_t)header.size > left) {
            return false; // The file has changed since it was indexed.
        }
        if (stream->decoder.av.av_new_packet(stream->decoder.packet, header.size) < 0) {
            nf_out_of_memory();
        }
        memcpy(stream->decoder.packet->data, bytes, (size_t)header.size);
        const double seconds = stream->seconds;
        stream->used += (size_t)header.size;
        stream->seconds += (double)header.samples / header.rate;
        if (nf_aac_decode(&stream->decoder, out)) {
            out->seconds = seconds;
            return true;
        }
    }
    return false;
}

static void seek_adts(void *context, double seconds)
{
    adts_stream *stream = context;
    stream->next_run = nf_frame_run_for_seek(&stream->file->index, seconds);
    stream->used = stream->bytes.count;
    stream->decoder.av.avcodec_flush_buffers(stream->decoder.context);
}

static void close_adts(void *context)
{
    adts_stream *stream = context;
    nf_aac_decoder_close(&stream->decoder);
    free(stream->bytes.items);
    free(stream);
}

static void *open_adts(nf_sound_file *file, int *rate)
{
    adts_stream *stream = NF_NEW(adts_stream);
    stream->file = file;
    if (!nf_ffmpeg_load(&stream->decoder.av)) {
        free(stream);
        return NULL;
    }
    nf_sound_file_index(file, INFINITY);
    nf_block first; // HE-AAC decodes at twice the rate that its headers state.
    if (!nf_aac_decoder_open(&stream->decoder, NULL) || !read_adts(stream, &first)) {
        close_adts(stream);
        return NULL;
    }
    seek_adts(stream, 0);
    *rate = first.rate;
    return stream;
}

static bool has_damaged_end(void *context)
{
    return ((adts_stream *)context)->decoder.has_error;
}

const nf_codec nf_adts_codec = {.scan = nf_frame_scan,
                                .load_library = nf_aac_load_library,
                                .open = open_adts,
                                .seek = seek_adts,
                                .read = read_adts,
                                .has_damaged_end = has_damaged_end,
                                .close = close_adts};
