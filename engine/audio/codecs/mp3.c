#include "audio/codecs/mp3.h"

#include "audio/codecs/frame_scan.h"
#include "audio/codecs/pcm.h"

#include <mpg123.h>

enum { DECODER_DELAY = 529 }; // Samples.

typedef struct mp3_stream {
    nf_sound_file *file;
    mpg123_handle *decoder;
    size_t next_run;
    nf_text bytes;
    bool is_started, follows_damage;
    double seconds, end_seconds;
} mp3_stream;

// StepMania trims none of the encoder's delay. It skips a Xing frame as any decoder does, but it
// plays an Info frame as silence.
double nf_mp3_first_seconds(const nf_seek_index *index, nf_mp3_start start)
{
    if (start == NF_MP3_STEPMANIA) {
        return index->xing.is_info ? (double)index->samples_per_frame / index->rate : 0;
    }
    return index->xing.frames > 0 ? -(double)(index->xing.delay + DECODER_DELAY) / index->rate : 0;
}

// Where the encoder's padding begins. A header that miscounts the frames is not believed.
static double end_seconds(const nf_seek_index *index, nf_mp3_start start)
{
    const nf_xing_header *xing = &index->xing;
    const int64_t samples = xing->frames * index->samples_per_frame - xing->delay - xing->padding;
    return start == NF_MP3_GAPLESS && xing->frames == index->frames ? (double)samples / index->rate
                                                                    : INFINITY;
}

// Frames beyond the header's count are another file, joined on. The first one's padding is cut out.
static double trim_padding(const mp3_stream *stream, double seconds)
{
    const nf_seek_index *index = &stream->file->index;
    const nf_xing_header *xing = &index->xing;
    const double join = ((double)xing->frames - 0.5) * index->samples_per_frame / index->rate +
                        nf_mp3_first_seconds(index, NF_MP3_GAPLESS);
    return stream->file->mp3_start == NF_MP3_GAPLESS && xing->frames > 0 && seconds > join
               ? seconds - (double)NF_MAX(xing->padding - DECODER_DELAY, 0) / index->rate
               : seconds;
}

static mpg123_handle *create_decoder(long flags)
{
    mpg123_handle *decoder = mpg123_new(NULL, NULL);
    if (!decoder) {
        nf_out_of_memory();
    }
    mpg123_param(decoder, MPG123_FLAGS, MPG123_QUIET | flags, 0);
    return decoder;
}

static void *open_mp3(nf_sound_file *file, int *rate)
{
    nf_sound_file_index(file, INFINITY);
    if (file->index.runs.count == 0) {
        return NULL;
    }
    mp3_stream *stream = NF_NEW(mp3_stream);
    stream->file = file;
    // The library finds the size of a free-format frame by reading ahead.
    stream->decoder = create_decoder(MPG123_FORCE_FLOAT | MPG123_IGNORE_INFOFRAME |
                                     (file->index.free_format_bytes ? 0 : MPG123_NO_READAHEAD));
    stream->end_seconds = end_seconds(&file->index, file->mp3_start);
    *rate = file->index.rate;
    return stream;
}

// A chart's `mp3_start` is for bare MP3 files.
static void *open_wave_mp3(nf_sound_file *file, int *rate)
{
    file->mp3_start = NF_MP3_GAPLESS;
    return open_mp3(file, rate);
}

static void seek_mp3(void *context, double seconds)
{
    mp3_stream *stream = context;
    const nf_seek_index *index = &stream->file->index;
    stream->next_run = nf_frame_run_for_seek(
        index, seconds - nf_mp3_first_seconds(index, stream->file->mp3_start));
}

static bool feed_next_run(mp3_stream *stream)
{
    if (!nf_frame_run_read(stream->file, stream->next_run, &stream->bytes)) {
        return false;
    }
    const nf_seek_index *index = &stream->file->index;
    const nf_frame_run *run = &index->runs.items[stream->next_run++];
    if (!stream->is_started || run->follows_damage) {
        mpg123_open_feed(stream->decoder);
        stream->seconds = run->seconds + nf_mp3_first_seconds(index, stream->file->mp3_start);
        stream->follows_damage = run->follows_damage;
        stream->is_started = true;
    }
    return mpg123_feed(stream->decoder, (unsigned char *)stream->bytes.items,
                       stream->bytes.count) == MPG123_OK;
}

static bool decode_frame(mp3_stream *stream, unsigned char **audio, size_t *size)
{
    for (int status = stream->is_started ? MPG123_OK : MPG123_NEED_MORE; *size == 0;) {
        if (status != MPG123_OK && status != MPG123_NEW_FORMAT) {
            stream->is_started &= status == MPG123_NEED_MORE; // After an error, start afresh.
            if (!feed_next_run(stream)) {
                return false;
            }
        }
        status = mpg123_decode_frame(stream->decoder, NULL, audio, size);
    }
    return true;
}

static bool read_mp3(void *context, nf_block *out)
{
    mp3_stream *stream = context;
    unsigned char *audio = NULL;
    size_t size = 0;
    long rate;
    int channels;
    if (!decode_frame(stream, &audio, &size) ||
        mpg123_getformat(stream->decoder, &rate, &channels, NULL) != MPG123_OK) {
        return false;
    }
    const size_t decoded = size / sizeof(float) / (size_t)channels;
    const double left = round((stream->end_seconds - stream->seconds) * (double)rate);
    *out = (nf_block){(const float *)audio,
                      (size_t)NF_CLAMP(left, 0, (double)decoded),
                      (int)rate,
                      channels,
                      trim_padding(stream, stream->seconds),
                      stream->follows_damage};
    stream->seconds += (double)decoded / (double)rate;
    stream->follows_damage = false;
    return out->frames > 0;
}

static bool has_damaged_end(void *context)
{
    return ((mp3_stream *)context)->file->index.has_damaged_end;
}

static void close_mp3(void *context)
{
    mp3_stream *stream = context;
    mpg123_delete(stream->decoder);
    free(stream->bytes.items);
    free(stream);
}

static ssize_t read_file(void *stream, void *out, size_t size)
{
    return (ssize_t)fread(out, 1, size, stream);
}

static off_t seek_file(void *stream, off_t offset, int whence)
{
    return fseeko(stream, offset, whence) == 0 ? ftello(stream) : -1;
}

static nf_tags read_mp3_tags(nf_sound_file *file)
{
    mpg123_handle *decoder = create_decoder(0);
    mpg123_id3v1 *v1 = NULL;
    mpg123_id3v2 *v2 = NULL;
    rewind(file->stream);
    if (mpg123_replace_reader_handle(decoder, read_file, seek_file, NULL) == MPG123_OK &&
        mpg123_open_handle(decoder, file->stream) == MPG123_OK &&
        mpg123_getformat(decoder, NULL, NULL, NULL) == MPG123_OK) {
        mpg123_id3(decoder, &v1, &v2);
    }
    nf_tags tags = nf_tags_copy(v2 && v2->title ? v2->title->p : NULL,
                                v2 && v2->artist ? v2->artist->p : NULL);
    if (v1 && !tags.title) {
        tags.title = nf_string_copy_bytes(v1->title, sizeof v1->title);
    }
    if (v1 && !tags.artist) {
        tags.artist = nf_string_copy_bytes(v1->artist, sizeof v1->artist);
    }
    mpg123_delete(decoder);
    return tags;
}

const nf_codec nf_mp3_codec = {.scan = nf_frame_scan,
                               .open = open_mp3,
                               .seek = seek_mp3,
                               .read = read_mp3,
                               .has_damaged_end = has_damaged_end,
                               .close = close_mp3,
                               .read_tags = read_mp3_tags};

// MP3 in a WAV file. libsndfile would seek it inexactly, and cut a variable bit rate short.
const nf_codec nf_wave_mp3_codec = {.scan = nf_frame_scan,
                                    .open = open_wave_mp3,
                                    .seek = seek_mp3,
                                    .read = read_mp3,
                                    .has_damaged_end = has_damaged_end,
                                    .close = close_mp3,
                                    .read_tags = nf_sndfile_read_tags};
