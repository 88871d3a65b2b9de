// Ogg Opus, decoded by opusfile.
#include "audio/codecs/ogg_scan.h"

#include <opusfile.h>

enum { RATE = 48000 };
#define PRE_ROLL_SECONDS 0.4 // The decoder takes longer to settle than the library allows it.

typedef struct opus_stream {
    nf_sound_file *file;
    OggOpusFile *opus;
    int64_t position; // Counted from the samples, since the file's own positions may be false.
    bool follows_damage, has_hole;
    float samples[NF_BLOCK_SAMPLES];
} opus_stream;

static int read_file(void *file, unsigned char *out, int bytes)
{
    return (int)fread(out, 1, (size_t)bytes, ((nf_sound_file *)file)->stream);
}

static int seek_file(void *file, opus_int64 offset, int whence)
{
    return nf_sound_file_seek(file, offset, whence);
}

static opus_int64 tell_file(void *file)
{
    return nf_sound_file_tell(file);
}

static void *open_opus(nf_sound_file *file, int *rate)
{
    const OpusFileCallbacks callbacks = {read_file, seek_file, tell_file, NULL};
    OggOpusFile *opus = op_open_callbacks(file, &callbacks, NULL, 0, NULL);
    if (!opus) {
        return NULL;
    }
    nf_sound_file_index(file, 0);
    opus_stream *stream = NF_NEW(opus_stream);
    stream->file = file;
    stream->opus = opus;
    stream->position = llround(file->index.lost_start_seconds * RATE);
    stream->follows_damage = stream->position > 0;
    *rate = RATE;
    return stream;
}

static void seek_opus(void *context, double seconds)
{
    opus_stream *stream = context;
    const double last = (double)op_pcm_total(stream->opus, -1) - RATE;
    const double target =
        fmin(nf_ogg_seekable(stream->file, seconds - PRE_ROLL_SECONDS) * RATE, last);
    if (target <= 0) {
        return;
    }
    if (op_pcm_seek(stream->opus, (int64_t)target) == 0) {
        stream->position += op_pcm_tell(stream->opus);
    } else {
        op_raw_seek(stream->opus, 0);
    }
}

static bool read_opus(void *context, nf_block *out)
{
    opus_stream *stream = context;
    const int64_t before = op_pcm_tell(stream->opus);
    const int status = op_read_float_stereo(stream->opus, stream->samples, NF_BLOCK_SAMPLES);
    if (status == OP_HOLE) {
        stream->position += NF_MAX(op_pcm_tell(stream->opus) - before, 0);
        stream->follows_damage = true;
        stream->has_hole = true;
    }
    *out = (nf_block){
        stream->samples,       (size_t)NF_MAX(status, 0), RATE, 2, (double)stream->position / RATE,
        stream->follows_damage};
    stream->position += (int64_t)out->frames;
    stream->follows_damage = false;
    return status > 0 || status == OP_HOLE;
}

static void close_opus(void *context)
{
    opus_stream *stream = context;
    op_free(stream->opus);
    free(stream);
}

static nf_tags read_opus_tags(nf_sound_file *file)
{
    opus_stream *stream = open_opus(file, &(int){0});
    if (!stream) {
        return (nf_tags){0};
    }
    const OpusTags *all = op_tags(stream->opus, 0);
    const nf_tags tags =
        nf_tags_copy(opus_tags_query(all, "title", 0), opus_tags_query(all, "artist", 0));
    close_opus(stream);
    return tags;
}

static bool has_damaged_end(void *context)
{
    const opus_stream *stream = context;
    // After a hole the library drops 80 ms, which may be all of the last page.
    const bool is_short = stream->position + RATE / 10 < op_pcm_total(stream->opus, -1);
    return (stream->has_hole && is_short) || nf_ogg_has_damaged_end(stream->file);
}

const nf_codec nf_opus_codec = {.scan = nf_ogg_scan,
                                .open = open_opus,
                                .seek = seek_opus,
                                .read = read_opus,
                                .has_damaged_end = has_damaged_end,
                                .find_cut_part = nf_ogg_find_cut_part,
                                .close = close_opus,
                                .read_tags = read_opus_tags};
