#include "base/fold.h"

#include "base/text.h"
#include "base/utf8.h"

#include <utf8proc.h>

static char *fold(const char *text, int options)
{
    utf8proc_uint8_t *mapped = NULL;
    const char *non_ascii = text;
    while (*non_ascii && (unsigned char)*non_ascii < 0x80) {
        non_ascii++;
    }
    if (*non_ascii &&
        utf8proc_map((const utf8proc_uint8_t *)text, 0, &mapped,
                     UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | options) >= 0) {
        return (char *)mapped;
    }
    char *folded = nf_string_copy(text); // Plain ASCII, or not UTF-8 at all.
    for (char *c = folded; *c; c++) {
        *c = nf_lower(*c);
    }
    return folded;
}

char *nf_fold_name(const char *name)
{
    return fold(name, 0);
}

// Unicode counts these as letters of their own, but people type them without the stroke.
static uint32_t simplify(uint32_t code)
{
    static const uint32_t pairs[][2] = {
        {0xF8, 'o'}, {0x111, 'd'}, {0x131, 'i'}, {0x142, 'l'}, {0x2019, '\''}};
    for (size_t i = 0; i < NF_COUNT(pairs); i++) {
        code = code == pairs[i][0] ? pairs[i][1] : code;
    }
    bool katakana = code >= 0x30A1 && code <= 0x30F6;
    return katakana ? code - 0x60 : code;
}

char *nf_fold_text(const char *text)
{
    char *folded = fold(text, UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
    char *out = folded; // Nothing grows, so this can be done in place.
    for (const char *in = folded; *in;) {
        const char *start = in;
        uint32_t code = (unsigned char)*in < 0x80 ? (unsigned char)*in++ : nf_utf8_next(&in);
        if (code < 0x80 || code == NF_REPLACEMENT) {
            while (start < in) {
                *out++ = *start++;
            }
        } else {
            out += nf_utf8_encode(simplify(code), out);
        }
    }
    *out = '\0';
    return folded;
}

char *nf_fold_to_ascii(const char *text)
{
    utf8proc_uint8_t *mapped = NULL;
    if (utf8proc_map((const utf8proc_uint8_t *)text, 0, &mapped,
                     UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK |
                         UTF8PROC_IGNORE | UTF8PROC_LUMP) < 0 ||
        nf_count_non_ascii((char *)mapped) > 0) {
        free(mapped);
        return NULL;
    }
    return (char *)mapped;
}
