// Opening a sound file, and telling its format from its first bytes.
#include "audio/codecs/codec.h"

enum { HEAD_BYTES = 4096, ID3_HEADER_BYTES = 10, MAX_PADDING = 1 << 20 };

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
    // MP3 has no reliable signature.
    return head[0] == 0xFF && (head[1] & 0xF6) == 0xF0 ? &nf_adts_codec : &nf_mp3_codec;
}

static void detect_format(nf_sound_file *file)
{
    uint8_t head[HEAD_BYTES] = {0};
    file->start = nf_sound_file_skip_id3(file, 0);
    nf_sound_file_read_at(file, file->start, head, sizeof head);
    if (memcmp(head + 4, "ftyp", 4) == 0) {
        file->codec = &nf_m4a_codec;
        return;
    }
    fseeko(file->stream, file->start, SEEK_SET);
    for (int i = 0; i < MAX_PADDING && getc(file->stream) == 0; i++) {
        file->start++;
    }
    nf_sound_file_read_at(file, file->start, head, sizeof head);
    file->codec = codec_for(head);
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
