#include "audio/codecs/frame_header.h"

enum {
    HEADER_BYTES = 7,
    MIN_FREE_FORMAT_BYTES = 24,
    MAX_FREE_FORMAT_BYTES = 3456,
    HEADERS_TO_SYNC = 3,
    ID3V1_BYTES = 128
};

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)(bytes[1] << 16 | bytes[2] << 8 | bytes[3]);
}

static nf_frame_header parse_adts(const uint8_t *bytes)
{
    static const int rates[16] = {96000, 88200, 64000, 48000, 44100, 32000, 24000,
                                  22050, 16000, 12000, 11025, 8000,  7350};
    const int rate = rates[bytes[2] >> 2 & 15];
    const int size = (bytes[3] & 3) << 11 | bytes[4] << 3 | bytes[5] >> 5;
    return (nf_frame_header){rate && size > HEADER_BYTES ? size : 0, rate,
                             1024 * ((bytes[6] & 3) + 1), .format = big_endian(bytes) & 0xFFFEFC00};
}

// A free-format frame states no bit rate, so it ends at the next header like its own.
static int free_format_size(const uint8_t *bytes, size_t available)
{
    const uint32_t fixed_bits = 0xFFFFFDCF;
    for (size_t i = MIN_FREE_FORMAT_BYTES; i + 4 <= available && i <= MAX_FREE_FORMAT_BYTES; i++) {
        if (((big_endian(bytes + i) ^ big_endian(bytes)) & fixed_bits) == 0) {
            return (int)i;
        }
    }
    return 0;
}

static nf_frame_header parse_mpeg(const uint8_t *bytes, size_t available)
{
    static const short kbps[2][3][16] = {
        {{0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
         {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
         {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}},
        {{0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
         {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
         {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}}};
    static const int samples[2][3] = {{384, 1152, 576}, {384, 1152, 1152}};
    static const int rates[4][4] = {
        {11025, 12000, 8000}, {0}, {22050, 24000, 16000}, {44100, 48000, 32000}};
    const int version = bytes[1] >> 3 & 3;
    const bool is_mpeg1 = version == 3;
    const int layer = 3 - (bytes[1] >> 1 & 3); // From 0.
    const int bit_rate_index = bytes[2] >> 4;
    const int rate = rates[version][bytes[2] >> 2 & 3];
    if (layer == 3 || bit_rate_index == 15 || rate == 0) {
        return (nf_frame_header){0};
    }
    nf_frame_header header = {0, rate, samples[is_mpeg1][layer],
                              .format = big_endian(bytes) & 0xFFFE0C00};
    const int slot_bytes = layer == 0 ? 4 : 1;
    const int slots =
        header.samples * 125 * kbps[is_mpeg1][layer][bit_rate_index] / rate / slot_bytes;
    header.is_free_format = slots == 0;
    header.padding = (bytes[2] >> 1 & 1) * slot_bytes;
    header.size = slots ? slots * slot_bytes + header.padding : free_format_size(bytes, available);
    return header;
}

nf_frame_header nf_frame_header_parse(const uint8_t *bytes, size_t available)
{
    if (available < HEADER_BYTES || bytes[0] != 0xFF || bytes[1] < 0xE0) {
        return (nf_frame_header){0};
    }
    return (bytes[1] & 0xF6) == 0xF0 ? parse_adts(bytes) : parse_mpeg(bytes, available);
}

static bool is_same_stream(nf_frame_header a, nf_frame_header b)
{
    return a.format == b.format && a.is_free_format == b.is_free_format &&
           (!a.is_free_format || a.size - a.padding == b.size - b.padding);
}

bool nf_frame_header_is_sync(const uint8_t *bytes, size_t available)
{
    const nf_frame_header first = nf_frame_header_parse(bytes, available);
    size_t at = 0;
    for (int i = 0; i < HEADERS_TO_SYNC; i++) {
        const nf_frame_header header =
            i ? nf_frame_header_parse(bytes + at, available - at) : first;
        if (header.size == 0 || !is_same_stream(header, first)) {
            return false;
        }
        at += (size_t)header.size;
        if (at >= available || (i > 0 && at + ID3V1_BYTES >= available)) {
            return i > 0 || at == available;
        }
    }
    return true;
}

nf_xing_header nf_xing_header_parse(const uint8_t *frame, size_t size)
{
    enum { HAS_FRAMES = 1, HAS_BYTES = 2, HAS_TABLE = 4, HAS_QUALITY = 8, DELAY_AT = 21 };
    static const int side_info_bytes[2][2] = {{17, 9}, {32, 17}};
    uint8_t padded[256] = {0}; // So that a short frame reads as zeros.
    memcpy(padded, frame, NF_MIN(size, sizeof padded));
    const bool is_layer3 = (padded[1] & 6) == 2;
    const bool is_mpeg1 = padded[1] & 8;
    const bool is_mono = padded[3] >> 6 == 3;
    const uint8_t *at = padded + 4 + side_info_bytes[is_mpeg1][is_mono];
    nf_xing_header xing = {.is_present = true, .is_info = memcmp(at, "Info", 4) == 0};
    if (!is_layer3 || (!xing.is_info && memcmp(at, "Xing", 4) != 0)) {
        return (nf_xing_header){0};
    }
    const uint32_t flags = big_endian(at + 4);
    at += 8;
    if (flags & HAS_FRAMES) {
        xing.frames = big_endian(at);
        at += 4;
    }
    if (flags & HAS_BYTES) {
        xing.bytes = big_endian(at);
        at += 4;
    }
    at += (flags & HAS_TABLE ? 100 : 0) + (flags & HAS_QUALITY ? 4 : 0);
    if (*at) { // The encoder's name, which begins LAME's extension.
        xing.delay = (int)(big_endian(at + DELAY_AT) >> 20);
        xing.padding = (int)(big_endian(at + DELAY_AT) >> 8 & 0xFFF);
    }
    return xing;
}
