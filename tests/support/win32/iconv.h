// As much of iconv as tests use to make their inputs: all of a UTF-8 text to a code page, at once.
#pragma once
#include "os/win32/wide.h"

typedef UINT iconv_t;

static inline iconv_t iconv_open(const char *code_page, const char *from)
{
    assert_string_equal(from, "UTF-8");
    return strcmp(code_page, "GBK") == 0 ? 936 : strtoul(code_page + strlen("CP"), NULL, 10);
}

static inline size_t iconv(iconv_t code_page, char **in, size_t *left, char **out, size_t *room)
{
    char *text = nf_string_copy_bytes(*in, *left);
    wchar_t *wide = nf_wide(text);
    BOOL is_lossy = FALSE;
    const int size = WideCharToMultiByte(code_page, WC_NO_BEST_FIT_CHARS, wide, (int)wcslen(wide),
                                         *out, (int)*room, NULL, &is_lossy);
    *in += *left;
    *left = 0;
    *out += size;
    *room -= (size_t)size;
    free(wide);
    free(text);
    return is_lossy ? (size_t)-1 : 0;
}

static inline int iconv_close(iconv_t code_page)
{
    (void)code_page;
    return 0;
}
