// Decodes text with the system's own tables: iconv, or MultiByteToWideChar.
#pragma once
#include "base/text.h"

// `encoding` is "UTF-16LE", "UTF-16BE", "GBK", or "CP" and the number of a Windows code page.
// Appends UTF-8 to `out`, with U+FFFD in place of invalid bytes.
void nf_code_page_decode(const char *encoding, const char *bytes, size_t size, nf_text *out);
