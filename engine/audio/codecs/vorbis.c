// Ogg Vorbis, decoded by libvorbisfile.
#include "audio/codecs/ogg_scan.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

typedef struct vorbis_stream {
    nf_sound_file *file;
    OggVorbis_File vorbis;
    double seconds;
    bool follows_damage;
    NF_ARRAY(float) samples;
} vorbis_stream;

static size_t read_file(void *out, size_t size, size_t count, void *file)
{
    return fread(out, size, count, ((nf_sound_file *)file)->stream);
}

static long tell_file(void *file)
{
    return (long)nf_sound_file_tell(file);
}

static void *open_vorbis(nf_sound_file *file, int *rate)
{
    vorbis_stream *stream = NF_NEW(vorbis_stream);
    const ov_callbacks callbacks = {read_file, nf_sound_file_seek, NULL, tell_file};
    if (ov_open_callbacks(file, &stream->vorbis, NULL, 0, callbacks) != 0) {
        free(stream);
        return NULL;
    }
    const int64_t first_position = stream->vorbis.pcmlengths[0];
    if (first_position > 0) {
        nf_sound_file_index(file, 0);
    }
    stream->file = file;
    stream->seconds = file->index.lost_start_seconds;
    stream->follows_damage = stream->seconds > 0;
    *rate = (int)ov_info(&stream->vorbis, 0)->rate;
    return stream;
}

static void seek_vorbis(void *context, double seconds)
{
    vorbis_stream *stream = context;
    // The library refuses to seek past the length that the last page states, which may be false.
    const double target =
        fmin(nf_ogg_seekable(stream->file, seconds), ov_time_total(&stream->vorbis, -1) - 1);
    if (target <= 0) {
        return;
    }
    if (ov_time_seek_page(&stream->vorbis, target) == 0) {
        stream->seconds += ov_time_tell(&stream->vorbis);
    } else {
        ov_raw_seek(&stream->vorbis, 0);
    }
}

// The library reports a hole at once, but corrects its position only a page later. A seek to where
// the hole began makes it do so now.
static void skip_hole(vorbis_stream *stream, int64_t offset, int64_t position)
{
    OggVorbis_File *vorbis = &stream->vorbis;
    if (ov_raw_tell(vorbis) > offset && ov_raw_seek(vorbis, offset) == 0) {
        const double lost = (double)ov_pcm_tell(vorbis) - (double)position;
        stream->seconds += fmax(lost, 0) / (double)ov_info(vorbis, -1)->rate;
    }
    stream->follows_damage = true;
}

static bool read_vorbis(void *context, nf_block *out)
{
    vorbis_stream *stream = context;
    const int64_t offset = ov_raw_tell(&stream->vorbis);
    const int64_t position = ov_pcm_tell(&stream->vorbis);
    float **planes = NULL;
    const long status = ov_read_float(&stream->vorbis, &planes, NF_BLOCK_SAMPLES, NULL);
    if (status == OV_HOLE) {
        skip_hole(stream, offset, position);
    }
    const vorbis_info *info = ov_info(&stream->vorbis, -1);
    const size_t frames = (size_t)NF_MAX(status, 0);
    const size_t channels = (size_t)info->channels;
    NF_RESERVE(stream->samples, frames * channels);
    for (size_t channel = 0; channel < channels; channel++) {
        for (size_t i = 0; i < frames; i++) {
            stream->samples.items[i * channels + channel] = planes[channel][i];
        }
    }
    *out = (nf_block){stream->samples.items, frames,          (int)info->rate,
                      info->channels,        stream->seconds, stream->follows_damage};
    stream->seconds += (double)frames / (double)info->rate;
    stream->follows_damage = false;
    return status > 0 || status == OV_HOLE;
}

static void close_vorbis(void *context)
{
    vorbis_stream *stream = context;
    ov_clear(&stream->vorbis);
    free(stream->samples.items);
    free(stream);
}

static nf_tags read_vorbis_tags(nf_sound_file *file)
{
    vorbis_stream *stream = open_vorbis(file, &(int){0});
    if (!stream) {
        return (nf_tags){0};
    }
    vorbis_comment *comment = ov_comment(&stream->vorbis, 0);
    const nf_tags tags = nf_tags_copy(vorbis_comment_query(comment, "title", 0),
                                      vorbis_comment_query(comment, "artist", 0));
    close_vorbis(stream);
    return tags;
}

static bool has_damaged_end(void *context)
{
    return nf_ogg_has_damaged_end(((vorbis_stream *)context)->file);
}

const nf_codec nf_vorbis_codec = {.scan = nf_ogg_scan,
                                  .open = open_vorbis,
                                  .seek = seek_vorbis,
                                  .read = read_vorbis,
                                  .has_damaged_end = has_damaged_end,
                                  .find_cut_part = nf_ogg_find_cut_part,
                                  .close = close_vorbis,
                                  .read_tags = read_vorbis_tags};
