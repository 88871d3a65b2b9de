#include "os/code_page.h"

#include <errno.h>
#include <iconv.h>

void nf_code_page_decode(const char *encoding, const char *bytes, size_t size, nf_text *out)
{
    const size_t unit = nf_starts_with_nocase(encoding, "UTF-16") ? 2 : 1;
    iconv_t converter = iconv_open("UTF-8", encoding);
    const bool known = (intptr_t)converter != -1;
    char *in = (char *)bytes; // iconv does not write to it.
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
