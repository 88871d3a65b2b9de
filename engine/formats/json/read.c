#include "formats/json/read.h"

#include "base/number.h"
#include "base/utf8.h"
#include "formats/json/syntax.h"
#include "formats/json/write.h"
#include "os/thread.h"

#include <float.h>
#include <limits.h>
#include <stdio.h>

enum { QUOTED_BYTES = 40 }; // How much of a wrong value a message repeats.

static cJSON *parse(const char *strict, size_t size)
{
    // Every cJSON parse writes a global of its own, so threads must take turns.
    static nf_mutex turn = NF_MUTEX_INIT;
    nf_mutex_lock(&turn);
    cJSON *root = cJSON_ParseWithLengthOpts(strict, size + 1, NULL, true);
    nf_mutex_unlock(&turn);
    return root;
}

static const char *skip_to_token(const char *at)
{
    while (nf_is_space(*at) || *at == ',' || *at == ':') {
        at++;
    }
    return at;
}

static const char *skip_scalar(const char *at)
{
    if (*at != '"') {
        return at + strcspn(at, ",]} \t\r\n\v\f");
    }
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

// cJSON keeps no positions, but its `valueint` is of no use to us (it saturates), so each node's
// offset goes there. Walks the tree and the text in step, and returns where the node ends.
static const char *place(cJSON *node, const char *text, const char *at)
{
    at = skip_to_token(at);
    node->valueint = (int)(at - text);
    if (node->string) {
        at = skip_to_token(skip_scalar(at));
    }
    if (*at != '{' && *at != '[') {
        return skip_scalar(at);
    }
    at++;
    for (cJSON *child = node->child; child; child = child->next) {
        at = place(child, text, at);
    }
    return skip_to_token(at) + 1;
}

size_t nf_json_offset(const cJSON *node)
{
    return (size_t)node->valueint;
}

static const char *value_of(const cJSON *node, const char *strict)
{
    const char *at = strict + nf_json_offset(node);
    return node->string ? skip_to_token(skip_scalar(at)) : at;
}

static const char *end_of(const cJSON *node, const char *strict)
{
    const char *value = value_of(node, strict);
    const cJSON *last = cJSON_GetArrayItem(node, cJSON_GetArraySize(node) - 1);
    return *value != '{' && *value != '['
               ? skip_scalar(value)
               : skip_to_token(last ? end_of(last, strict) : value + 1) + 1;
}

nf_json_span nf_json_span_of(nf_json *json, const cJSON *node)
{
    char *strict = nf_json_make_strict(&json->source);
    const nf_json_span span = {(size_t)(value_of(node, strict) - strict),
                               (size_t)(end_of(node, strict) - strict)};
    free(strict);
    return span;
}

static bool lost_a_slash(const char *text, const char *strict)
{
    const char *slash = strchr(text, '/');
    while (slash && strict[slash - text] == '/') {
        slash = strchr(slash + 1, '/');
    }
    return slash != NULL;
}

nf_json nf_json_open_mended(const char *name, const nf_text *bytes, nf_problems *problems)
{
    nf_json json = {nf_source_open(name, bytes, problems), NULL, false};
    char *strict = nf_json_make_strict(&json.source);
    if (!strict) {
        return json;
    }
    json.has_comments = lost_a_slash(json.source.text.items, strict);
    json.root = parse(strict, json.source.text.count);
    if (json.root) {
        place(json.root, strict, strict);
    } else {
        nf_source_error(&json.source, 0, "there is not enough memory to read this file");
    }
    free(strict);
    return json;
}

nf_json nf_json_open(const char *name, const nf_text *bytes, nf_problems *problems)
{
    nf_json json = nf_json_open_mended(name, bytes, problems);
    if (json.source.errors > 0) {
        cJSON_Delete(json.root);
        json.root = NULL;
    }
    return json;
}

bool nf_json_close(nf_json *json)
{
    bool ok = json->source.errors == 0;
    cJSON_Delete(json->root);
    nf_source_close(&json->source);
    return ok;
}

bool nf_json_error(nf_json *json, const cJSON *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    nf_source_report(&json->source, NF_ERROR, nf_json_offset(node), format, arguments);
    va_end(arguments);
    return false;
}

void nf_json_warn(nf_json *json, const cJSON *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    nf_source_report(&json->source, NF_WARNING, nf_json_offset(node), format, arguments);
    va_end(arguments);
}

static char *quote(const char *text)
{
    size_t shown = nf_utf8_fit(text, QUOTED_BYTES);
    return nf_string_printf("\"%.*s%s\"", (int)shown, text, text[shown] ? "..." : "");
}

static char *describe_value(const cJSON *node)
{
    if (cJSON_IsString(node)) {
        return quote(node->valuestring);
    }
    if (cJSON_IsNumber(node)) {
        return nf_string_printf("%.12g", node->valuedouble);
    }
    return nf_string_copy(cJSON_IsArray(node)    ? "a list"
                          : cJSON_IsObject(node) ? "an object"
                          : cJSON_IsNull(node)   ? "null"
                          : cJSON_IsTrue(node)   ? "true"
                                                 : "false");
}

static bool reject(nf_json *json, const cJSON *node, const char *wanted, const char *suggestion)
{
    char *subject = node->string ? quote(node->string) : nf_string_copy("this");
    char *found = describe_value(node);
    if (suggestion) {
        nf_json_error(json, node, "%s must be %s, not %s; did you mean \"%s\"?", subject, wanted,
                      found, suggestion);
    } else {
        nf_json_error(json, node, "%s must be %s, not %s", subject, wanted, found);
    }
    free(found);
    free(subject);
    return false;
}

bool nf_json_expected(nf_json *json, const cJSON *node, const char *wanted)
{
    return reject(json, node, wanted, NULL);
}

// What other programs call a thing is no typing slip, but it has an answer all the same.
static const char *suggest_key(const char *unknown, const char *const *keys)
{
    static const char *const synonyms[][2] = {
        {"tempo", "bpm"},   {"bpms", "bpm"},   {"lanes", "keys"},      {"columns", "keys"},
        {"column", "lane"}, {"key", "lane"},   {"duration", "length"}, {"hold", "length"},
        {"music", "audio"}, {"song", "audio"}, {"name", "title"},      {"kind", "type"}};
    for (size_t i = 0; i < NF_COUNT(synonyms); i++) {
        if (nf_same_word(unknown, synonyms[i][0]) && nf_word_index(synonyms[i][1], keys) >= 0) {
            return synonyms[i][1];
        }
    }
    return nf_nearest_word(unknown, keys);
}

static void warn_of_key(nf_json *json, const cJSON *member, const char *const *keys)
{
    bool listed = nf_problems_have_room(json->source.problems, NF_WARNING);
    const char *nearest = listed ? suggest_key(member->string, keys) : NULL;
    char *key = quote(member->string);
    if (nearest) {
        nf_json_warn(json, member, "unknown key %s; did you mean \"%s\"?", key, nearest);
    } else {
        nf_json_warn(json, member, "unknown key %s is ignored", key);
    }
    free(key);
}

bool nf_json_members(nf_json *json, const cJSON *object, const char *const *keys, const cJSON **out)
{
    for (size_t i = 0; keys[i]; i++) {
        out[i] = NULL;
    }
    if (!cJSON_IsObject(object)) {
        return object && nf_json_expected(json, object, "an object in { }");
    }
    for (const cJSON *member = object->child; member; member = member->next) {
        int index = nf_word_index(member->string, keys);
        if (index >= 0 && out[index]) {
            nf_json_error(json, member, "duplicate key \"%s\"; keep only one", keys[index]);
        } else if (index >= 0) {
            out[index] = member;
        } else if (member->string[0] != '$') { // "$schema" and "$comment" are for text editors.
            warn_of_key(json, member, keys);
        }
    }
    return true;
}

bool nf_json_list(nf_json *json, const cJSON *node)
{
    return node && (cJSON_IsArray(node) || nf_json_expected(json, node, "a list in [ ]"));
}

bool nf_json_version(nf_json *json, const cJSON *object, int newest)
{
    const cJSON *node = cJSON_IsObject(object) ? cJSON_GetObjectItem(object, "format") : NULL;
    int version = 1;
    if (node && !nf_json_integer(json, node, 1, INT_MAX, &version)) {
        return false;
    }
    return !node || version <= newest ||
           nf_json_error(json, node,
                         "format %d is newer than this Notefall, which reads up to format %d; "
                         "update Notefall",
                         version, newest);
}

// NAN if the node holds no number.
static double number_in(const cJSON *node)
{
    double value = cJSON_IsNumber(node) ? node->valuedouble : NAN;
    return cJSON_IsString(node) && !nf_parse_fraction(node->valuestring, &value) ? NAN : value;
}

bool nf_json_number(nf_json *json, const cJSON *node, double low, double high, double *out)
{
    double value = number_in(node);
    if (value >= low && value <= high) {
        *out = value;
        return true;
    }
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a number from %.12g to %.12g", low, high);
    return node && nf_json_expected(json, node, isnan(value) ? "a number" : wanted);
}

bool nf_json_positive(nf_json *json, const cJSON *node, double high, double *out)
{
    if (number_in(node) <= 0) {
        return nf_json_expected(json, node, "above 0");
    }
    return nf_json_number(json, node, 0, high, out);
}

bool nf_json_integer(nf_json *json, const cJSON *node, int low, int high, int *out)
{
    double value = number_in(node);
    if (value >= low && value <= high && value == floor(value)) {
        *out = (int)value;
        return true;
    }
    char wanted[80];
    if (high == INT_MAX) {
        snprintf(wanted, sizeof wanted, "a whole number from %d up", low);
    } else {
        snprintf(wanted, sizeof wanted, "a whole number from %d to %d", low, high);
    }
    return node && nf_json_expected(json, node, wanted);
}

bool nf_json_bool(nf_json *json, const cJSON *node, bool *out)
{
    static const char *const words[] = {"false", "true", NULL};
    int value = cJSON_IsBool(node)     ? cJSON_IsTrue(node)
                : cJSON_IsString(node) ? nf_word_index(node->valuestring, words)
                                       : -1;
    if (value < 0) {
        return node && nf_json_expected(json, node, "true or false");
    }
    *out = value;
    return true;
}

bool nf_json_text(nf_json *json, const cJSON *node, const char **out)
{
    if (!cJSON_IsString(node)) {
        return node && nf_json_expected(json, node, "text in quotes");
    }
    *out = node->valuestring;
    return true;
}

bool nf_json_word(nf_json *json, const cJSON *node, const char *const *words, int *out)
{
    int index = cJSON_IsString(node) ? nf_word_index(node->valuestring, words) : -1;
    if (index >= 0) {
        *out = index;
    } else if (node) {
        char *wanted = nf_join_words(words);
        reject(json, node, wanted,
               cJSON_IsString(node) ? nf_nearest_word(node->valuestring, words) : NULL);
        free(wanted);
    }
    return index >= 0;
}

// A whole number is copied digit for digit: another program's 64-bit id does not fit in a double.
static void spell_number(const nf_json *json, const cJSON *node, nf_text *out)
{
    const char *start = json->source.text.items + nf_json_offset(node);
    start = node->string ? skip_to_token(skip_scalar(start)) : start;
    const char *digits = start + (*start == '-');
    const char *end = digits + strspn(digits, "0123456789");
    if (end > digits && *digits != '0' && !strchr(".eE", *end)) {
        nf_text_add_bytes(out, start, (size_t)(end - start));
    } else {
        nf_text_add(out, nf_format_exact(NF_CLAMP(node->valuedouble, -DBL_MAX, DBL_MAX)).text);
    }
}

void nf_json_spell(const nf_json *json, const cJSON *node, nf_text *out)
{
    if (node->string) {
        nf_text_add_quoted(out, node->string);
        nf_text_add(out, ": ");
    }
    if (cJSON_IsString(node)) {
        nf_text_add_quoted(out, node->valuestring);
    } else if (cJSON_IsNumber(node)) {
        spell_number(json, node, out);
    } else if (cJSON_IsArray(node) || cJSON_IsObject(node)) {
        nf_text_add(out, cJSON_IsArray(node) ? "[" : "{");
        for (const cJSON *child = node->child; child; child = child->next) {
            nf_json_spell(json, child, out);
            nf_text_add(out, child->next ? ", " : "");
        }
        nf_text_add(out, cJSON_IsArray(node) ? "]" : "}");
    } else {
        nf_text_add(out, cJSON_IsNull(node) ? "null" : cJSON_IsTrue(node) ? "true" : "false");
    }
}
