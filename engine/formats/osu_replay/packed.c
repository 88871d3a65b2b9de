#include "formats/osu_replay/reader.h"

#include <lzma.h>

enum { MAX_DECODER_BYTES = 80 << 20 }; // Enough for the largest dictionary of xz's presets.

// Returns what is wrong, or NULL.
static const char *unpack(nf_osu_span packed, size_t max_size, nf_text *out)
{
    lzma_stream stream = LZMA_STREAM_INIT;
    lzma_ret status = lzma_alone_decoder(&stream, MAX_DECODER_BYTES);
    stream.next_in = (const uint8_t *)packed.bytes;
    stream.avail_in = packed.size;
    while (status == LZMA_OK && out->count <= max_size) {
        uint8_t block[16384];
        stream.next_out = block;
        stream.avail_out = sizeof block;
        status = lzma_code(&stream, LZMA_FINISH);
        nf_text_add_bytes(out, block, sizeof block - stream.avail_out);
    }
    lzma_end(&stream);
    if (out->count > max_size) {
        return "unpack to more than any play needs";
    }
    return status == LZMA_STREAM_END ? NULL : "cannot be unpacked; the file is damaged";
}

nf_text nf_osu_read_packed(nf_osu_binary *in, size_t max_size, const char *what)
{
    const size_t start = in->at;
    const uint64_t size = nf_osu_binary_number(in, 4, what);
    const nf_osu_span packed = nf_osu_binary_bytes(in, size == UINT32_MAX ? 0 : size, what);
    nf_text text = {0};
    const char *cause = packed.size ? unpack(packed, max_size, &text) : NULL;
    if (cause) {
        nf_osu_binary_fail(in, start, what, cause);
        free(text.items);
        return (nf_text){0};
    }
    return text;
}
