#include "formats/text/encoding.h"

#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>

const char *nf_encoding_from_bom(const nf_text *bytes, size_t *bom_size)
{
    static const struct {
        const char *bom, *encoding;
    } marks[] = {{"\xEF\xBB\xBF", NF_UTF8}, {"\xFF\xFE", "UTF-16LE"}, {"\xFE\xFF", "UTF-16BE"}};
    for (size_t i = 0; i < NF_COUNT(marks); i++) {
        *bom_size = strlen(marks[i].bom);
        if (bytes->count >= *bom_size && memcmp(bytes->items, marks[i].bom, *bom_size) == 0) {
            return marks[i].encoding;
        }
    }
    *bom_size = 0;
    return NULL;
}

// Not by iconv, which lets through some sequences that are beyond Unicode.
static void replace_invalid_utf8(const char *bytes, size_t size, nf_text *out)
{
    for (size_t at = 0;;) {
        const size_t valid = nf_utf8_valid_prefix(bytes + at, size - at);
        nf_text_add_bytes(out, bytes + at, valid);
        at += valid;
        if (at == size) {
            return;
        }
        nf_text_add(out, "\uFFFD");
        const size_t end = NF_MIN(at + NF_UTF8_MAX, size);
        do {
            at++;
        } while (at < end && nf_utf8_continues(bytes[at]));
    }
}

void nf_encoding_convert(const char *encoding, const char *bytes, size_t size, nf_text *out)
{
    if (size > 0 && strcmp(encoding, NF_UTF8) == 0) {
        replace_invalid_utf8(bytes, size, out);
        return;
    }
    const size_t unit = nf_starts_with_nocase(encoding, "UTF-16") ? 2 : 1;
    iconv_t converter = iconv_open("UTF-8", encoding);
    const bool known = (intptr_t)converter != -1;
    char *in = (char *)bytes; // iconv does not write to it.
    nf_text_add(out, "");
    while (size > 0) {
        char chunk[4096];
        char *end = chunk;
        size_t room = sizeof chunk;
        bool failed =
            !known || (iconv(converter, &in, &size, &end, &room) == (size_t)-1 && errno != E2BIG);
        nf_text_add_bytes(out, chunk, (size_t)(end - chunk));
        if (failed) {
            bool ascii = unit == 1 && (unsigned char)*in < 0x80;
            nf_text_add_bytes(out, ascii ? in : "\uFFFD", ascii ? 1 : 3);
            in += NF_MIN(unit, size);
            size -= NF_MIN(unit, size);
        }
    }
    if (known) {
        iconv_close(converter);
    }
}
