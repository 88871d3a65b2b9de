#include "os/code_page.h"

#include "base/utf8.h"

#include <windows.h>

enum { GBK = 936, JAPANESE = 932, PRIVATE_FIRST = 0xE000, PRIVATE_LAST = 0xF8FF };

static void add_character(nf_text *out, uint32_t code)
{
    char bytes[NF_UTF8_MAX];
    nf_text_add_bytes(out, bytes, nf_utf8_encode(code, bytes));
}

static void decode_utf16(const unsigned char *bytes, size_t size, bool is_big_endian, nf_text *out)
{
    const size_t count = size / 2;
    wchar_t *units = nf_alloc(count, sizeof *units);
    for (size_t i = 0; i < count; i++) {
        units[i] = (wchar_t)(bytes[2 * i + !is_big_endian] << 8 | bytes[2 * i + is_big_endian]);
    }
    const size_t room = 3 * count;
    char *text = nf_alloc(room, 1);
    const int length =
        WideCharToMultiByte(CP_UTF8, 0, units, (int)count, text, (int)room, NULL, NULL);
    nf_text_add_bytes(out, text, (size_t)length);
    if (size % 2) {
        add_character(out, NF_REPLACEMENT);
    }
    free(text);
    free(units);
}

// Windows fills the gaps in its code pages with control and private characters, where iconv fails.
// Both must give the same text, since the guessing of encodings and the hashes of archives use it.
static bool is_gap(UINT page, wchar_t code, int size)
{
    const bool is_private = code >= PRIVATE_FIRST && code <= PRIVATE_LAST;
    return nf_is_control(code) || (is_private && !(page == JAPANESE && size == 2));
}

// A character at a time, so that one bad byte costs only itself.
void nf_code_page_decode(const char *encoding, const char *bytes, size_t size, nf_text *out)
{
    if (nf_starts_with_nocase(encoding, "UTF-16")) {
        decode_utf16((const unsigned char *)bytes, size, nf_equal_nocase(encoding, "UTF-16BE"),
                     out);
        return;
    }
    const UINT page = nf_equal_nocase(encoding, "GBK") ? GBK : strtoul(encoding + 2, NULL, 10);
    for (const char *end = bytes + size; bytes < end;) {
        const BYTE first = (BYTE)*bytes;
        const int length =
            first >= 0x80 && end - bytes > 1 && IsDBCSLeadByteEx(page, first) ? 2 : 1;
        wchar_t code = first;
        const bool is_valid = first < 0x80 || (MultiByteToWideChar(page, MB_ERR_INVALID_CHARS,
                                                                   bytes, length, &code, 1) == 1 &&
                                               !is_gap(page, code, length));
        add_character(out, is_valid ? code : NF_REPLACEMENT);
        bytes += is_valid ? length : 1;
    }
}
