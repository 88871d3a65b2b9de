#include "audio/codecs/wave_header.h"

enum { RIFF_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, FORMAT_BYTES = 12 };

static int64_t little_endian(const uint8_t *bytes)
{
    return (int64_t)bytes[3] << 24 | bytes[2] << 16 | bytes[1] << 8 | bytes[0];
}

nf_wave_header nf_wave_header_parse(const uint8_t *head, size_t size)
{
    nf_wave_header header = {0};
    if (size < RIFF_HEADER_BYTES || memcmp(head, "RIFF", 4) != 0) {
        return header;
    }
    for (int64_t at = RIFF_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= (int64_t)size;) {
        const uint8_t *chunk = head + at;
        const int64_t chunk_size = little_endian(chunk + 4);
        at += CHUNK_HEADER_BYTES;
        if (memcmp(chunk, "fmt ", 4) == 0 && at + FORMAT_BYTES <= (int64_t)size) {
            header.format = head[at] | head[at + 1] << 8;
            header.bytes_per_second = little_endian(head + at + 8);
        } else if (memcmp(chunk, "data", 4) == 0) {
            header.data_offset = at;
            header.data_size = chunk_size;
            break;
        }
        at += chunk_size + chunk_size % 2;
    }
    return header;
}

static bool is_chunk_or_tag(const uint8_t *bytes, int64_t available)
{
    if (memcmp(bytes, "ID3", 3) == 0 || memcmp(bytes, "APETAGEX", 8) == 0) {
        return true;
    }
    for (int i = 0; i < 4; i++) {
        if (bytes[i] < ' ' || bytes[i] > '~') {
            return false;
        }
    }
    return little_endian(bytes + 4) <= available;
}

bool nf_wave_is_understated(nf_sound_file *file, const nf_wave_header *header)
{
    const int64_t end = file->start + header->data_offset + header->data_size;
    const int64_t left = file->size - end;
    // Less than a second is more likely junk, which would play as a burst of noise.
    if (header->data_offset == 0 || left <= (header->data_size ? header->bytes_per_second : 0)) {
        return false;
    }
    uint8_t next[CHUNK_HEADER_BYTES + 1] = {0};
    nf_sound_file_read_at(file, end, next, sizeof next);
    // Not every writer pads an odd size.
    return !is_chunk_or_tag(next, left) && !is_chunk_or_tag(next + header->data_size % 2, left);
}
