// Walks a YAML document from start to end without building a tree. The cursor stands on a value,
// and the caller takes or skips each one in turn. After the first error every list and map seems
// to end, so that callers need check only once, at the end. A value of the wrong kind is not an
// error: it is skipped with a warning.
#pragma once
#include "formats/text/source.h"

#include <yaml.h>

typedef struct nf_yaml {
    nf_source *source;
    yaml_parser_t parser;
    yaml_event_t event;        // The next to be taken.
    size_t offset, characters; // Where that begins, in bytes and as libyaml counts.
    int depth;
    nf_text key, text;
    bool entered_nothing;
    bool failed;
    const char *bad_line; // What is wrong, if the failure is one line's fault.
    size_t bad_offset;
} nf_yaml;

// Blanks each line that is not valid YAML, and those indented under it, with a warning. It gives up
// on a file with very many.
void nf_yaml_blank_bad_lines(nf_source *source);

// Borrows `source`. The cursor may not be moved in memory.
void nf_yaml_open(nf_yaml *yaml, nf_source *source);
void nf_yaml_close(nf_yaml *yaml);
void nf_yaml_fail(nf_yaml *yaml, size_t offset, const char *format, ...) NF_PRINTF(3, 4);

// These step into a list or a map. Null counts as an empty one, and so does anything else, for
// which they return false.
bool nf_yaml_enter_list(nf_yaml *yaml);
bool nf_yaml_enter_map(nf_yaml *yaml);
// True if the cursor is on another value; otherwise these step out.
bool nf_yaml_next_item(nf_yaml *yaml);
bool nf_yaml_next_key(nf_yaml *yaml);

bool nf_yaml_key_is(const nf_yaml *yaml, const char *key); // The latest, in any case.

// Each of these takes one value.
void nf_yaml_skip(nf_yaml *yaml);
const char *nf_yaml_text(nf_yaml *yaml); // Trimmed. It lasts until the next value is taken.
bool nf_yaml_bool(nf_yaml *yaml);
// 0 for null. It may be infinite. NAN, with a warning, for anything but a number.
double nf_yaml_number(nf_yaml *yaml);
double nf_yaml_factor(nf_yaml *yaml); // The same, but a NaN in the file is 0, as in Quaver.
