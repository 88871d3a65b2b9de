// Other encodings into UTF-8. Encodings go by their iconv names.
#pragma once
#include "base/text.h"

// "UTF-16LE", "UTF-16BE", or NULL for anything else. Sets *bom to the length of any byte order
// mark, UTF-8's included.
const char *nf_encoding_detect_utf16(const nf_text *bytes, size_t *bom);

// Adds the text to `out`, with U+FFFD for what cannot be read. Returns how many such places.
size_t nf_encoding_convert(const char *encoding, const char *bytes, size_t size, nf_text *out);

// The same for text that is not UTF-8 and does not say what it is: Japanese (code page 932),
// Korean (949) or Western (1252), whichever reads most like real text.
void nf_encoding_convert_legacy(const char *bytes, size_t size, nf_text *out);
