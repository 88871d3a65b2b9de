// JSON reading on top of cJSON, with comments and trailing commas allowed. Every node records its
// position. Every getter reports its own error there and returns false, so a reader can carry on. A
// getter given a NULL node returns false, reports nothing and leaves `out` unchanged.
#pragma once
#include "formats/text/source.h"

#include <cJSON.h>

typedef struct nf_json {
    nf_source source;
    cJSON *root; // NULL if the text is not JSON.
    bool has_comments;
} nf_json;

nf_json nf_json_open(const char *name, const nf_text *bytes, nf_problems *problems);
// The same, but a missing comma, though an error, still leaves a tree to find more mistakes in.
nf_json nf_json_open_lenient(const char *name, const nf_text *bytes, nf_problems *problems);
// For other games' files: a missing comma is a warning, and NaN is a value, though not a number.
nf_json nf_json_open_imported(const char *name, const nf_text *bytes, nf_problems *problems);
bool nf_json_close(nf_json *json); // Returns whether no error was reported.

size_t nf_json_offset(const cJSON *node); // Of its key, if it has one.

typedef struct nf_json_span {
    size_t start, end;
} nf_json_span;

nf_json_span nf_json_span_of(nf_json *json, const cJSON *node); // Of its value, without its key.

bool nf_json_error(nf_json *json, const cJSON *node, const char *format, ...) NF_PRINTF(3, 4);
void nf_json_warn(nf_json *json, const cJSON *node, const char *format, ...) NF_PRINTF(3, 4);
// Reports `"key" must be <wanted>, not <what it is>`.
bool nf_json_expected(nf_json *json, const cJSON *node, const char *wanted);

// Sorts an object's members into out[i] by the word list `keys`, in any letter case; the rest of
// `out` is set to NULL. An unknown key is a warning and a repeated one an error.
bool nf_json_members(nf_json *json, const cJSON *object, const char *const *keys,
                     const cJSON **out);
// For other games' files, in which editors write null for what they leave out. Anything but an
// object has no members.
const cJSON *nf_json_member(const cJSON *object, const char *key); // NULL if absent or null.
const cJSON *nf_json_required(nf_json *json, const cJSON *object, const char *key);
const char *nf_json_member_text(const cJSON *object, const char *key); // "" if it is not text.
// Reports that `object` lacks `key` if `member` is NULL.
bool nf_json_require(nf_json *json, const cJSON *object, const cJSON *member, const char *key);
bool nf_json_list(nf_json *json, const cJSON *node);
const cJSON *nf_json_first(nf_json *json, const cJSON *list); // NULL if it is empty, or no list.
// Checks a "format" member against the newest version that this program knows.
bool nf_json_version(nf_json *json, const cJSON *object, int newest);

// Numbers may be in quotes, and there they may be fractions. Both bounds are included.
bool nf_json_number(nf_json *json, const cJSON *node, double low, double high, double *out);
double nf_json_number_in(const cJSON *node); // NAN if it holds none, which is not reported.
bool nf_json_positive(nf_json *json, const cJSON *node, double high, double *out);
bool nf_json_integer(nf_json *json, const cJSON *node, int low, int high, int *out);
bool nf_json_bool(nf_json *json, const cJSON *node, bool *out);
bool nf_json_text(nf_json *json, const cJSON *node, const char **out); // Valid until nf_json_close.
bool nf_json_word(nf_json *json, const cJSON *node, const char *const *words, int *out);

// Adds a node, with its key if it has one, as one line of strict JSON.
void nf_json_print(const nf_json *json, const cJSON *node, nf_text *out);
