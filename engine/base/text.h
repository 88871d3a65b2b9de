// Strings, all UTF-8. Case is ignored for ASCII only, whatever the locale.
#pragma once
#include "base/array.h"

#include <stdarg.h>
#include <string.h>

// A growing string or run of bytes. Once anything is added, a NUL follows the last byte.
typedef NF_ARRAY(char) nf_text;
typedef NF_ARRAY(char *) nf_strings;

void nf_text_add(nf_text *text, const char *string);
void nf_text_add_bytes(nf_text *text, const void *bytes, size_t size);
void nf_text_printf(nf_text *text, const char *format, ...) NF_PRINTF(2, 3);
void nf_text_vprintf(nf_text *text, const char *format, va_list arguments) NF_PRINTF(2, 0);
// Adds `string` with U+FFFD for broken UTF-8, and for control and bidirectional characters.
void nf_text_add_printable(nf_text *text, const char *string);

// The caller frees what these three return.
char *nf_string_copy(const char *string);
char *nf_string_copy_bytes(const char *bytes, size_t size);
char *nf_string_printf(const char *format, ...) NF_PRINTF(1, 2);

void nf_strings_free(nf_strings *strings);

static inline char nf_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline char nf_upper(char c)
{
    return (char)(c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c);
}

static inline bool nf_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool nf_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

const char *nf_skip_spaces(const char *at);
size_t nf_trimmed_size(const char *bytes, size_t size); // Without trailing white space.
char *nf_trim(char *start, char *end); // In place: it puts a NUL at `end` at the latest.

int nf_compare_nocase(const char *a, const char *b);
// As people sort names: "Level 9" comes before "level 10". Only equal strings compare equal.
int nf_compare_natural(const char *a, const char *b);
bool nf_equal_nocase(const char *a, const char *b);
bool nf_starts_with_nocase(const char *string, const char *prefix);

// Word lists end with NULL.
int nf_word_index(const char *word, const char *const *words); // -1 when it is not there.
// The word that `typo` was most likely meant to be, or NULL when none is close.
const char *nf_nearest_word(const char *typo, const char *const *words);
char *nf_join_words(const char *const *words); // "tap, hold or roll". The caller frees it.
