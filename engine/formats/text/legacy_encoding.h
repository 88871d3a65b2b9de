// The only place that guesses an encoding. Other games' old files and the names in ZIP archives
// come in national code pages and do not say which. The guess is our own because uchardet and ICU
// misread many short titles, and a title is often a chart's only text outside ASCII. For an
// archive, files/zip_names.h then tests the guess against the charts inside.
#pragma once
#include "base/text.h"

// For text that is not UTF-8: "CP932" (Japanese), "CP949" (Korean) or "CP1252" (Western).
const char *nf_guess_code_page(const char *bytes, size_t size);

typedef struct nf_encoding_guess {
    const char *encoding;
    size_t utf8_size; // This many leading bytes are UTF-8 already; `encoding` is for the rest.
    bool is_mistake;  // The file should have been valid Unicode, so the author should be warned.
} nf_encoding_guess;

// For a file with no UTF-16 byte order mark: unmarked UTF-16, else UTF-8 if it is valid but for
// stray bytes. Otherwise a legacy format is in the likeliest code page, and any other is in
// Windows-1252 from its first invalid byte.
nf_encoding_guess nf_guess_file_encoding(const char *bytes, size_t size, bool had_utf8_bom,
                                         bool is_legacy_format);
