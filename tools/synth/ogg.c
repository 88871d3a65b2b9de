#include "ogg.h"

#include "base.h"

#include <errno.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Offsets into the header of an Ogg page (RFC 3533).
enum { PAGE_SERIAL = 14, PAGE_CHECKSUM = 22, PAGE_SEGMENTS = 26, PAGE_HEADER = 27 };

static const char *encode(const char *path, sound audio, const char *title, const char *artist)
{
    enum { CHUNK = 4096 }; // The encoder keeps each write on its stack.
    SF_INFO format = {
        .samplerate = SAMPLE_RATE, .channels = 2, .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS};
    SNDFILE *file = sf_open(path, SFM_WRITE, &format);
    if (!file) {
        return sf_strerror(NULL);
    }
    double quality = 0.5;
    sf_command(file, SFC_SET_VBR_ENCODING_QUALITY, &quality, sizeof quality);
    sf_set_string(file, SF_STR_TITLE, title);
    sf_set_string(file, SF_STR_ARTIST, artist);
    bool written = true;
    for (int at = 0; written && at < audio.count; at += CHUNK) {
        int count = min_int(CHUNK, audio.count - at);
        written = sf_writef_float(file, (const float *)(audio.frames + at), count) == count;
    }
    return sf_close(file) == 0 && written ? NULL : "the audio could not be written";
}

static void store_u32(unsigned char *at, uint32_t value)
{
    for (int i = 0; i < 4; i++) {
        at[i] = (unsigned char)(value >> 8 * i);
    }
}

static uint32_t checksum(const unsigned char *bytes, size_t size)
{
    uint32_t crc = 0;
    for (size_t i = 0; i < size; i++) {
        crc ^= (uint32_t)bytes[i] << 24;
        for (int bit = 0; bit < 8; bit++) {
            crc = crc << 1 ^ (crc >> 31 ? 0x04c11db7 : 0);
        }
    }
    return crc;
}

// 0 when `available` bytes do not hold a whole page.
static size_t page_size(const unsigned char *page, size_t available)
{
    if (available < PAGE_HEADER) {
        return 0;
    }
    size_t header = PAGE_HEADER + (size_t)page[PAGE_SEGMENTS], size = header;
    for (size_t i = PAGE_HEADER; i < header && i < available; i++) {
        size += page[i];
    }
    return size <= available ? size : 0;
}

// libsndfile numbers the stream from the clock, so an unchanged song would look changed to git.
static const char *fix_serial_number(const char *path)
{
    size_t size = 0;
    unsigned char *bytes = (unsigned char *)read_file(path, &size);
    if (!bytes) {
        return strerror(errno);
    }
    for (size_t at = 0, length; (length = page_size(bytes + at, size - at)); at += length) {
        store_u32(bytes + at + PAGE_SERIAL, 1);
        store_u32(bytes + at + PAGE_CHECKSUM, 0);
        store_u32(bytes + at + PAGE_CHECKSUM, checksum(bytes + at, length));
    }
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    bool closed = file && fclose(file) == 0;
    const char *problem = written && closed ? NULL : strerror(errno);
    free(bytes);
    return problem;
}

const char *ogg_write(const char *path, sound audio, const char *title, const char *artist)
{
    const char *problem = encode(path, audio, title, artist);
    return problem ? problem : fix_serial_number(path);
}
