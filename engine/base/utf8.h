// UTF-8 helpers over utf8proc. They accept invalid text, and never read past its NUL.
#pragma once
#include "base/basics.h"

enum { NF_UTF8_MAX = 4, NF_REPLACEMENT = 0xFFFD };

// Reads one character of a NUL-terminated string and moves past it. A byte that starts no valid
// character reads as NF_REPLACEMENT.
uint32_t nf_utf8_next(const char **cursor);
size_t nf_utf8_encode(uint32_t code, char out[NF_UTF8_MAX]); // Returns the bytes written.

// How many leading bytes are valid.
size_t nf_utf8_valid_prefix(const char *bytes, size_t size);
// The length of the longest prefix of at most `max` bytes that splits no character.
size_t nf_utf8_fit(const char *string, size_t max);

size_t nf_count_non_ascii(const char *string); // In bytes.

static inline bool nf_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

// A control character, or one that changes the direction or the lines of the text that follows.
static inline bool nf_disturbs_terminal(uint32_t code)
{
    return nf_is_control(code) || code == 0x061C || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x206F) ||
           (code >= 0xFFF9 && code <= 0xFFFB);
}

static inline bool nf_utf8_continues(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}
