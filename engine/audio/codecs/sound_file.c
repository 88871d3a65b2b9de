// Opening a sound file, and telling its format from its first bytes.
#include "audio/codecs/codec.h"
#include "audio/codecs/frame_header.h"
#include "audio/codecs/wave_header.h"

enum { HEAD_BYTES = 4096, ID3_HEADER_BYTES = 10, MAX_PADDING = 1 << 20, SIGNATURE_BYTES = 12 };
enum { WAVE_MP2 = 0x50, WAVE_MP3 = 0x55 };

size_t nf_sound_file_read_at(nf_sound_file *file, int64_t offset, void *out, size_t size)
{
    return fseeko(file->stream, offset, SEEK_SET) == 0 ? fread(out, 1, size, file->stream) : 0;
}

int64_t nf_sound_file_skip_id3(nf_sound_file *file, int64_t offset)
{
    uint8_t head[ID3_HEADER_BYTES];
    while (nf_sound_file_read_at(file, offset, head, sizeof head) == sizeof head &&
           memcmp(head, "ID3", 3) == 0 && (head[6] | head[7] | head[8] | head[9]) < 0x80) {
        const bool has_footer = head[5] & 0x10;
        offset += (int64_t)ID3_HEADER_BYTES * (1 + has_footer) +
                  (head[6] << 21 | head[7] << 14 | head[8] << 7 | head[9]);
    }
    return offset;
}

static bool contains(const uint8_t *head, const char *magic)
{
    for (size_t i = 0; i + strlen(magic) <= HEAD_BYTES; i++) {
        if (memcmp(head + i, magic, strlen(magic)) == 0) {
            return true;
        }
    }
    return false;
}

static const nf_codec *codec_for(const uint8_t *head)
{
    static const struct {
        const char *magic;
        const nf_codec *codec;
    } formats[] = {{"fLaC", &nf_flac_codec}, {"RIFF", &nf_pcm_codec}, {"RIFX", &nf_pcm_codec},
                   {"RF64", &nf_pcm_codec},  {"riff", &nf_pcm_codec}, {"FORM", &nf_pcm_codec},
                   {"caff", &nf_pcm_codec}};
    for (size_t i = 0; i < NF_COUNT(formats); i++) {
        if (memcmp(head, formats[i].magic, 4) == 0) {
            return formats[i].codec;
        }
    }
    if (memcmp(head, "OggS", 4) == 0) { // The audio need not be its first stream.
        return contains(head, "OpusHead") ? &nf_opus_codec : &nf_vorbis_codec;
    }
    if (memcmp(head + 4, "ftyp", 4) == 0) {
        return &nf_m4a_codec;
    }
    // MP3 has no reliable signature.
    return head[0] == 0xFF && (head[1] & 0xF6) == 0xF0 ? &nf_adts_codec : &nf_mp3_codec;
}

// Stricter than codec_for, since padding may hold anything, such as a tag's WebP or AVIF picture.
static bool starts_sound(const uint8_t *bytes, size_t available)
{
    return memcmp(bytes, "OggS\0\2", 6) == 0 ||
           (memcmp(bytes, "fLaC", 4) == 0 && memcmp(bytes + 5, "\0\0\x22", 3) == 0) ||
           (memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WAVE", 4) == 0) ||
           (memcmp(bytes + 4, "ftyp", 4) == 0 && memcmp(bytes + 8, "avif", 4) != 0) ||
           nf_frame_header_is_sync(bytes, available);
}

// Moves `start` past zeros, and past other bytes if a sound follows them.
static void skip_padding(nf_sound_file *file)
{
    const size_t room = (size_t)NF_CLAMP(file->size - file->start, 1, MAX_PADDING);
    uint8_t *bytes = nf_alloc(room, 1);
    const size_t size = nf_sound_file_read_at(file, file->start, bytes, room);
    size_t zeros = 0;
    while (zeros < size && bytes[zeros] == 0) {
        zeros++;
    }
    size_t at = 0;
    while (at + SIGNATURE_BYTES <= size && !starts_sound(bytes + at, size - at)) {
        at++;
    }
    // A frame just after the zeros is the first, even if damage follows it.
    const bool is_frame = nf_frame_header_parse(bytes + zeros, size - zeros).size > 0;
    file->start += (int64_t)(is_frame || at + SIGNATURE_BYTES > size ? zeros : at);
    free(bytes);
}

static void check_wave_header(nf_sound_file *file, const uint8_t *head)
{
    const nf_wave_header header = nf_wave_header_parse(head, HEAD_BYTES);
    if (header.format == WAVE_MP2 || header.format == WAVE_MP3) {
        file->codec = &nf_wave_mp3_codec;
    } else if (nf_wave_is_understated(file, &header)) {
        file->wrong_size_offset = header.data_offset - 4;
    }
}

static void detect_format(nf_sound_file *file)
{
    uint8_t head[HEAD_BYTES] = {0};
    file->start = nf_sound_file_skip_id3(file, 0);
    nf_sound_file_read_at(file, file->start, head, sizeof head);
    if (codec_for(head) == &nf_mp3_codec && nf_frame_header_parse(head, sizeof head).size == 0) {
        skip_padding(file);
        nf_sound_file_read_at(file, file->start, head, sizeof head);
    }
    file->codec = codec_for(head);
    check_wave_header(file, head);
}

bool nf_sound_file_open(const char *path, nf_sound_file *out, nf_problems *problems)
{
    *out = (nf_sound_file){.stream = nf_file_open(path, problems), .size = nf_file_stat(path).size};
    if (out->stream) {
        detect_format(out);
        nf_sound_file_seek(out, 0, SEEK_SET);
    }
    return out->stream != NULL;
}

void nf_sound_file_close(nf_sound_file *file)
{
    fclose(file->stream);
    free(file->index.runs.items);
}

void nf_sound_file_index(nf_sound_file *file, double until_seconds)
{
    if (!file->is_indexed) {
        const int64_t position = ftello(file->stream); // A library may be part way through it.
        file->codec->scan(file, until_seconds, &(nf_progress){0});
        file->is_indexed = isinf(until_seconds);
        fseeko(file->stream, position, SEEK_SET);
    }
}

int nf_sound_file_seek(void *file, int64_t offset, int whence)
{
    const nf_sound_file *sound = file;
    if (whence == SEEK_SET && (offset < 0 || offset > sound->size)) {
        return -1;
    }
    return fseeko(sound->stream, offset + (whence == SEEK_SET ? sound->start : 0), whence);
}

int64_t nf_sound_file_tell(void *file)
{
    const nf_sound_file *sound = file;
    return ftello(sound->stream) - sound->start;
}

nf_tags nf_tags_copy(const char *title, const char *artist)
{
    return (nf_tags){title && *title ? nf_string_copy(title) : NULL,
                     artist && *artist ? nf_string_copy(artist) : NULL};
}
