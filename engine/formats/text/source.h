// A text file being read: its contents as UTF-8, and error reporting by offset.
#pragma once
#include "base/problems.h"
#include "base/string_map.h"

// For text that is read more than once, such as a list of notes that several charts share. A place
// that had a problem in one pass is not reported again in another.
typedef struct nf_source_repeats {
    nf_string_map places; // The pass in which each was reported.
    size_t pass;
} nf_source_repeats;

typedef struct nf_source {
    const char *name;
    nf_text text; // Valid UTF-8 with no BOM. It may hold NULs.
    nf_problems *problems;
    size_t errors; // Reported through this source.
    // While this is set, an error is only a warning, which ends with these words.
    const char *leniency;
    NF_ARRAY(uint32_t) line_starts; // Built when first needed.
    nf_source_repeats *repeats;     // May be NULL.
} nf_source;

// Decodes `bytes`: UTF-8 or UTF-16, with a BOM or without. A stray byte in UTF-8 costs one
// character, and anything else is read as Windows-1252, both with a warning. Borrows `name` and
// `problems`.
nf_source nf_source_open(const char *name, const nf_text *bytes, nf_problems *problems);
// For formats older than UTF-8: anything else is read as the likeliest code page, with no warning.
nf_source nf_source_open_legacy(const char *name, const nf_text *bytes, nf_problems *problems);
void nf_source_close(nf_source *source);

// Offsets count bytes of `text`.
nf_location nf_source_locate(nf_source *source, size_t offset);
void nf_source_report(nf_source *source, nf_severity severity, size_t offset, const char *format,
                      va_list arguments) NF_PRINTF(4, 0);
// Returns false, so that failing takes one statement.
bool nf_source_error(nf_source *source, size_t offset, const char *format, ...) NF_PRINTF(3, 4);
void nf_source_warn(nf_source *source, size_t offset, const char *format, ...) NF_PRINTF(3, 4);
