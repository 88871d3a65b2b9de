#include "formats/encoding.h"

#include <errno.h>
#include <iconv.h>

static bool starts_with(const nf_text *bytes, const char *prefix)
{
    return bytes->count >= strlen(prefix) && memcmp(bytes->items, prefix, strlen(prefix)) == 0;
}

const char *nf_encoding_detect_utf16(const nf_text *bytes, size_t *bom)
{
    bool little = starts_with(bytes, "\xFF\xFE");
    bool big = starts_with(bytes, "\xFE\xFF");
    *bom = little || big ? 2 : starts_with(bytes, "\xEF\xBB\xBF") ? 3 : 0;
    if (*bom == 0 && bytes->count >= 2) { // Every format that we read starts with ASCII.
        little = bytes->items[0] && !bytes->items[1];
        big = !bytes->items[0] && bytes->items[1];
    }
    return little ? "UTF-16LE" : big ? "UTF-16BE" : NULL;
}

size_t nf_encoding_convert(const char *encoding, const char *bytes, size_t size, nf_text *out)
{
    const size_t unit = nf_starts_with_nocase(encoding, "UTF-16") ? 2 : 1;
    iconv_t converter = iconv_open("UTF-8", encoding);
    const bool known = (intptr_t)converter != -1;
    char *in = (char *)bytes; // iconv does not write to it.
    size_t unreadable = 0;
    nf_text_add(out, "");
    while (size > 0) {
        char chunk[4096];
        char *end = chunk;
        size_t room = sizeof chunk;
        bool stuck =
            !known || (iconv(converter, &in, &size, &end, &room) == (size_t)-1 && errno != E2BIG);
        nf_text_add_bytes(out, chunk, (size_t)(end - chunk));
        if (stuck) {
            bool ascii = unit == 1 && (unsigned char)*in < 0x80;
            nf_text_add_bytes(out, ascii ? in : "\uFFFD", ascii ? 1 : 3);
            unreadable += !ascii;
            in += NF_MIN(unit, size);
            size -= NF_MIN(unit, size);
        }
    }
    if (known) {
        iconv_close(converter);
    }
    return unreadable;
}

void nf_encoding_convert_legacy(const char *bytes, size_t size, nf_text *out)
{
    nf_encoding_convert("CP932", bytes, size, out);
}
