#include "formats/osu/binary.h"

#include "base/utf8.h"

enum { NO_STRING = 0x00, STRING = 0x0B, MAX_LENGTH_BITS = 35, MAX_NAME_BYTES = 1024 };

bool nf_osu_binary_fail(nf_osu_binary *in, size_t at, const char *what, const char *cause)
{
    if (!in->failed) {
        nf_fail(in->problems, in->name, "at byte %zu: %s %s", at, what, cause);
    }
    in->failed = true;
    return false;
}

nf_osu_span nf_osu_binary_bytes(nf_osu_binary *in, uint64_t size, const char *what)
{
    if (size > in->bytes->count - in->at) {
        nf_osu_binary_fail(in, in->at, what, "would run past the end; the file is cut short");
    }
    if (in->failed || size == 0) {
        return (nf_osu_span){"", 0};
    }
    const nf_osu_span span = {in->bytes->items + in->at, (size_t)size};
    in->at += span.size;
    return span;
}

uint64_t nf_osu_binary_number(nf_osu_binary *in, size_t size, const char *what)
{
    const nf_osu_span span = nf_osu_binary_bytes(in, size, what);
    uint64_t number = 0;
    for (size_t i = 0; i < span.size; i++) {
        number |= (uint64_t)(uint8_t)span.bytes[i] << 8 * i;
    }
    return number;
}

// After a marker comes the length, seven bits to a byte and lowest first (ULEB128).
nf_osu_span nf_osu_binary_string(nf_osu_binary *in, const char *what)
{
    const size_t start = in->at;
    const uint64_t marker = nf_osu_binary_number(in, 1, what);
    bool goes_on = marker == STRING;
    uint64_t size = 0;
    for (int shift = 0; goes_on && shift < MAX_LENGTH_BITS; shift += 7) {
        const uint64_t byte = nf_osu_binary_number(in, 1, what);
        size |= (byte & 0x7F) << shift;
        goes_on = byte & 0x80;
    }
    if (goes_on || (marker != STRING && marker != NO_STRING)) {
        nf_osu_binary_fail(in, start, what,
                           "should be here; the file is damaged, or is not osu!'s");
    }
    return nf_osu_binary_bytes(in, size, what);
}

char *nf_osu_binary_name(nf_osu_binary *in, const char *what)
{
    const nf_osu_span span = nf_osu_binary_string(in, what);
    char *written = nf_string_copy_bytes(span.bytes, span.size);
    written[nf_utf8_fit(written, MAX_NAME_BYTES)] = '\0';
    nf_text name = {0};
    nf_text_add(&name, "");
    nf_text_add_printable(&name, written);
    free(written);
    return name.items;
}
