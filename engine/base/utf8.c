#include "base/utf8.h"

#include <string.h>
#include <utf8proc.h>

uint32_t nf_utf8_next(const char **cursor)
{
    const utf8proc_uint8_t *at = (const utf8proc_uint8_t *)*cursor;
    utf8proc_int32_t code = *at;
    if (code < 0x80) {
        ++*cursor;
        return (uint32_t)code;
    }
    // utf8proc stops at the first byte that is not a continuation, so it never passes the NUL.
    const utf8proc_ssize_t length = utf8proc_iterate(at, NF_UTF8_MAX, &code);
    *cursor += length > 0 ? length : 1;
    return length > 0 ? (uint32_t)code : NF_REPLACEMENT;
}

size_t nf_utf8_encode(uint32_t code, char out[NF_UTF8_MAX])
{
    return (size_t)utf8proc_encode_char((utf8proc_int32_t)code, (utf8proc_uint8_t *)out);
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
    while (valid < size) {
        if (starts_with_ascii_word(bytes + valid, size - valid)) {
            valid += sizeof(uint64_t);
            continue;
        }
        utf8proc_int32_t code;
        const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)bytes + valid,
                                                         (utf8proc_ssize_t)(size - valid), &code);
        if (length <= 0) {
            break;
        }
        valid += (size_t)length;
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

size_t nf_count_non_ascii(const char *string)
{
    size_t count = 0;
    for (; *string; string++) {
        count += (unsigned char)*string > 0x7F;
    }
    return count;
}
