#include "support/osu_files.h"

#include <lzma.h>

void add_osu_number(nf_text *out, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        nf_text_add_bytes(out, &(uint8_t){(uint8_t)(number >> 8 * i)}, 1);
    }
}

void add_osu_string(nf_text *out, const char *string)
{
    add_osu_number(out, string ? 0x0B : 0, 1);
    if (!string) {
        return;
    }
    size_t size = strlen(string);
    for (; size >= 0x80; size >>= 7) {
        add_osu_number(out, size | 0x80, 1);
    }
    add_osu_number(out, size, 1);
    nf_text_add(out, string);
}

static void add_packed(nf_text *out, const char *text)
{
    const size_t room = 2 * strlen(text) + 256;
    uint8_t *packed = nf_alloc(room, 1);
    lzma_options_lzma options;
    lzma_stream stream = {.next_in = (const uint8_t *)text,
                          .avail_in = strlen(text),
                          .next_out = packed,
                          .avail_out = room};
    if (lzma_lzma_preset(&options, 0) || lzma_alone_encoder(&stream, &options) != LZMA_OK ||
        lzma_code(&stream, LZMA_FINISH) != LZMA_STREAM_END) {
        abort();
    }
    add_osu_number(out, stream.total_out, 4);
    nf_text_add_bytes(out, packed, stream.total_out);
    lzma_end(&stream);
    free(packed);
}

nf_text osr_file(osr_spec spec)
{
    static const unsigned counts[] = {5, 3, 2, 6, 4, 1};
    nf_text out = {0};
    add_osu_number(&out, 3, 1);
    add_osu_number(&out, spec.lazer_json ? 30000016 : 20240101, 4);
    add_osu_string(&out, spec.md5 ? spec.md5 : "0123456789ABCDEF0123456789abcdef");
    add_osu_string(&out, "Ren");
    add_osu_string(&out, NULL);
    for (size_t i = 0; i < NF_COUNT(counts); i++) {
        add_osu_number(&out, counts[i], 2);
    }
    add_osu_number(&out, 765432, 4);
    add_osu_number(&out, 17, 2);
    add_osu_number(&out, 0, 1);
    add_osu_number(&out, spec.mods, 4);
    add_osu_string(&out, "0|1,");
    add_osu_number(&out, UINT64_C(638396640000000000), 8);
    add_packed(&out, spec.frames);
    add_osu_number(&out, 0, 8);
    if (spec.lazer_json) {
        add_packed(&out, spec.lazer_json);
    }
    return out;
}
