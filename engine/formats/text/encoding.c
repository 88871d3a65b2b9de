#include "formats/text/encoding.h"

#include "base/utf8.h"
#include "os/code_page.h"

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

// Not by the system: iconv lets through some sequences that are beyond Unicode.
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
    nf_text_add(out, "");
    if (size == 0) {
        return;
    }
    if (strcmp(encoding, NF_UTF8) == 0) {
        replace_invalid_utf8(bytes, size, out);
    } else {
        nf_code_page_decode(encoding, bytes, size, out);
    }
}
