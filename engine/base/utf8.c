#include "base/utf8.h"

#include <string.h>

// Returns the character's length, or 0 when it is cut short, overlong, or no character at all.
static size_t decode(const char *at, uint32_t *code)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)*at;
    *code = lead;
    if (lead < 0x80) {
        return 1;
    }
    if (lead < 0xC0 || lead > 0xF4) {
        return 0;
    }
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if (!nf_utf8_continues(at[i])) {
            return 0;
        }
        *code = *code << 6 | ((unsigned char)at[i] & 0x3FU);
    }
    bool surrogate = *code >= 0xD800 && *code < 0xE000;
    return *code < smallest[length] || *code > 0x10FFFF || surrogate ? 0 : length;
}

uint32_t nf_utf8_next(const char **cursor)
{
    uint32_t code;
    size_t length = decode(*cursor, &code);
    *cursor += length ? length : 1;
    return length ? code : NF_REPLACEMENT;
}

size_t nf_utf8_encode(uint32_t code, char out[NF_UTF8_MAX])
{
    static const unsigned char lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--) {
        out[i] = (char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    out[0] = (char)(lead[length] | code);
    return length;
}

// Charts are nearly all ASCII, which can be checked a word at a time.
static bool starts_with_ascii_word(const char *bytes, size_t size)
{
    uint64_t word;
    if (size < sizeof word) {
        return false;
    }
    memcpy(&word, bytes, sizeof word);
    return (word & UINT64_C(0x8080808080808080)) == 0;
}

size_t nf_utf8_valid_prefix(const char *bytes, size_t size)
{
    size_t valid = 0;
    uint32_t code;
    for (size_t length = 1; valid < size && length > 0; valid += length) {
        length = starts_with_ascii_word(bytes + valid, size - valid) ? sizeof(uint64_t)
                                                                     : decode(bytes + valid, &code);
    }
    return valid;
}

size_t nf_utf8_fit(const char *string, size_t max)
{
    size_t length = 0;
    while (length < max && string[length]) {
        length++;
    }
    while (length > 0 && nf_utf8_continues(string[length])) {
        length--;
    }
    return length;
}
