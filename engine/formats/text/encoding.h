// Converts text in a known encoding to UTF-8. Encodings go by their iconv names.
#pragma once
#include "base/text.h"

#define NF_UTF8 "UTF-8"

// The encoding that a byte order mark states, or NULL if there is none.
const char *nf_encoding_from_bom(const nf_text *bytes, size_t *bom_size);

// Appends the text to `out`, with U+FFFD in place of invalid bytes.
void nf_encoding_convert(const char *encoding, const char *bytes, size_t size, nf_text *out);
