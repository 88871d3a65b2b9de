// Prepares hand-written JSON for cJSON, which does the parsing. One pass over the tokens does what
// cJSON cannot: it blanks comments and trailing commas, records where each node starts, and rejects
// the bad tokens that cJSON would accept. It does not check the grammar.
#pragma once
#include "base/text.h"

enum {
    NF_JSON_MAX_DEPTH = 64,
    NF_JSON_MAX_NUMBER_LENGTH = 62, // What fits in cJSON's buffer.
};

// Where each node starts (at its key, if it has one), in the order of the text.
typedef NF_ARRAY(int) nf_json_offsets;

// Rewrites `text` in place as strict JSON, with every offset unchanged. A NUL must follow its
// `size` bytes. Returns false if the text is certainly invalid.
bool nf_json_prepare(char *text, size_t size, nf_json_offsets *offsets);

// The length of the comment or non-ASCII space at `at`. 0 for anything else, or an unclosed
// comment.
size_t nf_json_ignorable_length(const char *at);

// The length of the escape whose backslash is at `at`, or one of these.
enum { NF_JSON_UNKNOWN_ESCAPE = -1, NF_JSON_INVALID_CHARACTER = -2 };
int nf_json_escape_length(const char *at);
