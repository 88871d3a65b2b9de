#include "audio/codecs.h"

#include "os/file.h"

#include <mpg123.h>
#include <opusfile.h>
#include <sndfile.h>
#include <string.h>

FILE *nf_sound_file_open(const char *path, nf_problems *problems)
{
    FILE *file = nf_file_open(path, problems);
    if (file) {
        setvbuf(file, NULL, _IONBF, 0); // Some codecs read the descriptor, from where we leave it.
    }
    return file;
}

// Reads from where the sound begins, after any ID3 tags, and leaves the file at its start.
static void read_head(FILE *file, unsigned char *head, size_t size)
{
    for (long at = 0;;) {
        size_t got = fseek(file, at, SEEK_SET) == 0 ? fread(head, 1, size, file) : 0;
        memset(head + got, 0, size - got);
        if (memcmp(head, "ID3", 3) != 0) {
            break;
        }
        at += 10 + ((long)head[6] << 21 | head[7] << 14 | head[8] << 7 | head[9]);
    }
    rewind(file);
}

static char *copy_tag(const char *tag)
{
    return tag && *tag ? nf_string_copy(tag) : NULL;
}

// ---- MP3

// Whether the first frame is the header that LAME writes for a constant bit rate.
static bool starts_with_info_frame(FILE *file)
{
    enum { LONGEST_SIDE_INFO = 32 };
    unsigned char head[8192];
    read_head(file, head, sizeof head);
    for (const unsigned char *frame = head; frame + 8 + LONGEST_SIDE_INFO < head + sizeof head;
         frame++) {
        if (frame[0] == 0xFF && (frame[1] & 0xE6) == 0xE2) { // The sync bits, and layer III.
            bool mpeg1 = frame[1] & 0x08;
            bool mono = frame[3] >> 6 == 3;
            static const int side_info_bytes[2][2] = {{17, 9}, {LONGEST_SIDE_INFO, 17}};
            const int side_info = side_info_bytes[mpeg1][mono];
            return memcmp(frame + 4 + side_info, "Info", 4) == 0;
        }
    }
    return false;
}

static void close_mp3(void *stream)
{
    mpg123_delete(stream);
}

// StepMania trims none of the encoder's delay. It skips a Xing frame as any decoder does, but it
// plays an Info frame as silence.
static void *open_mp3(FILE *file, nf_mp3_start mp3_start, nf_sound_format *format)
{
    const bool untrimmed = mp3_start == NF_MP3_STEPMANIA;
    const bool plays_header = untrimmed && starts_with_info_frame(file);
    mpg123_handle *mp3 = mpg123_new(NULL, NULL);
    long rate = 0;
    int encoding;
    mpg123_param(mp3, MPG123_ADD_FLAGS,
                 MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_FORCE_STEREO | MPG123_SKIP_ID3V2, 0);
    mpg123_param(mp3, untrimmed ? MPG123_REMOVE_FLAGS : MPG123_ADD_FLAGS, MPG123_GAPLESS, 0);
    // A frame may borrow bits from several before it, so a seek decodes those too.
    mpg123_param(mp3, MPG123_PREFRAMES, 12, 0);
    // Once found, the format is fixed, even if the stream changes part way.
    if (mpg123_open_fd(mp3, fileno(file)) != MPG123_OK ||
        mpg123_getformat(mp3, &rate, &format->channels, &encoding) != MPG123_OK ||
        encoding != MPG123_ENC_FLOAT_32 || mpg123_format_none(mp3) != MPG123_OK ||
        mpg123_format(mp3, rate, MPG123_STEREO, encoding) != MPG123_OK) {
        close_mp3(mp3);
        return NULL;
    }
    format->rate = (int)rate;
    format->lead = plays_header ? mpg123_spf(mp3) : 0;
    return mp3;
}

static bool seek_mp3(void *stream, int64_t frame)
{
    return mpg123_seek(stream, frame, SEEK_SET) == frame;
}

static size_t read_mp3(void *stream, float *samples, size_t frames)
{
    const size_t frame_bytes = 2 * sizeof(float);
    size_t bytes = 0;
    while (mpg123_read(stream, samples, frames * frame_bytes, &bytes) == MPG123_NEW_FORMAT &&
           bytes == 0) {
    }
    return bytes / frame_bytes;
}

int64_t nf_mp3_lag_us(FILE *file)
{
    nf_sound_format format;
    const bool plays_header = starts_with_info_frame(file);
    mpg123_handle *mp3 =
        nf_codec_for(file)->open == open_mp3 ? open_mp3(file, NF_MP3_GAPLESS, &format) : NULL;
    if (!mp3) {
        return 0;
    }
    // What was trimmed is whatever the frames so far hold beyond what they gave.
    off_t frame = 0;
    unsigned char *audio;
    size_t bytes = 0;
    for (int status = MPG123_OK; !bytes && (status == MPG123_OK || status == MPG123_NEW_FORMAT);) {
        status = mpg123_decode_frame(mp3, &frame, &audio, &bytes);
    }
    const int64_t lag =
        (frame + 1 + plays_header) * mpg123_spf(mp3) - (int64_t)(bytes / (2 * sizeof(float)));
    close_mp3(mp3);
    return bytes ? nf_us((double)lag / format.rate) : 0;
}

static nf_tags read_mp3_tags(FILE *file)
{
    mpg123_handle *mp3 = mpg123_new(NULL, NULL);
    mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET, 0);
    mpg123_id3v1 *v1 = NULL;
    mpg123_id3v2 *v2 = NULL;
    if (mpg123_open_fd(mp3, fileno(file)) == MPG123_OK &&
        mpg123_getformat(mp3, NULL, NULL, NULL) == MPG123_OK) {
        mpg123_id3(mp3, &v1, &v2);
    }
    nf_tags tags = {v2 && v2->title ? copy_tag(v2->title->p) : NULL,
                    v2 && v2->artist ? copy_tag(v2->artist->p) : NULL};
    if (v1 && !tags.title) {
        tags.title = nf_string_copy_bytes(v1->title, sizeof v1->title);
    }
    if (v1 && !tags.artist) {
        tags.artist = nf_string_copy_bytes(v1->artist, sizeof v1->artist);
    }
    close_mp3(mp3);
    return tags;
}

// ---- Opus

static int read_file(void *file, unsigned char *out, int bytes)
{
    return (int)fread(out, 1, (size_t)bytes, file);
}

static int seek_file(void *file, opus_int64 offset, int whence)
{
    return fseeko(file, offset, whence);
}

static opus_int64 tell_file(void *file)
{
    return ftello(file);
}

static void *open_opus(FILE *file, nf_mp3_start mp3_start, nf_sound_format *format)
{
    (void)mp3_start;
    *format = (nf_sound_format){48000, 2, 0};
    return op_open_callbacks(file, &(OpusFileCallbacks){read_file, seek_file, tell_file, NULL},
                             NULL, 0, NULL);
}

static bool seek_opus(void *stream, int64_t frame)
{
    return op_pcm_seek(stream, frame) == 0;
}

static size_t read_opus(void *stream, float *samples, size_t frames)
{
    int got;
    while ((got = op_read_float_stereo(stream, samples, 2 * (int)frames)) == OP_HOLE) {
    }
    return (size_t)NF_MAX(got, 0);
}

static void close_opus(void *stream)
{
    op_free(stream);
}

static nf_tags read_opus_tags(FILE *file)
{
    OggOpusFile *opus = open_opus(file, NF_MP3_GAPLESS, &(nf_sound_format){0});
    const OpusTags *all = opus ? op_tags(opus, -1) : NULL;
    const nf_tags tags = {all ? copy_tag(opus_tags_query(all, "title", 0)) : NULL,
                          all ? copy_tag(opus_tags_query(all, "artist", 0)) : NULL};
    close_opus(opus);
    return tags;
}

// ---- Vorbis, FLAC, WAV and the rest

static void *open_other(FILE *file, nf_mp3_start mp3_start, nf_sound_format *format)
{
    (void)mp3_start;
    SF_INFO info = {0};
    SNDFILE *sound = sf_open_fd(fileno(file), SFM_READ, &info, SF_FALSE);
    *format = (nf_sound_format){info.samplerate, info.channels, 0};
    return sound;
}

static bool seek_other(void *stream, int64_t frame)
{
    return sf_seek(stream, frame, SEEK_SET) == frame;
}

static size_t read_other(void *stream, float *samples, size_t frames)
{
    sf_count_t got = sf_readf_float(stream, samples, (sf_count_t)frames);
    return (size_t)NF_MAX(got, 0);
}

static void close_other(void *stream)
{
    sf_close(stream);
}

static nf_tags read_other_tags(FILE *file)
{
    SNDFILE *sound = open_other(file, NF_MP3_GAPLESS, &(nf_sound_format){0});
    if (!sound) {
        return (nf_tags){0};
    }
    const nf_tags tags = {copy_tag(sf_get_string(sound, SF_STR_TITLE)),
                          copy_tag(sf_get_string(sound, SF_STR_ARTIST))};
    close_other(sound);
    return tags;
}

// ---- Format detection

const nf_codec *nf_codec_for(FILE *file)
{
    static const nf_codec mp3 = {open_mp3, seek_mp3, read_mp3, close_mp3, read_mp3_tags};
    static const nf_codec opus = {open_opus, seek_opus, read_opus, close_opus, read_opus_tags};
    static const nf_codec other = {open_other, seek_other, read_other, close_other,
                                   read_other_tags};
    static const char *const magics[] = {"OggS", "fLaC", "RIFF", "RIFX",
                                         "RF64", "riff", "FORM", "caff"};
    unsigned char head[36];
    read_head(file, head, sizeof head);
    for (size_t i = 0; i < NF_COUNT(magics); i++) {
        if (memcmp(head, magics[i], 4) == 0) {
            return memcmp(head + 28, "OpusHead", 8) == 0 ? &opus : &other;
        }
    }
    return &mp3; // MP3 has no reliable signature.
}
