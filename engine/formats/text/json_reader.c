// From text to a tree whose nodes know their places, and from a node back to text.
#include "formats/text/json_reader.h"

#include "base/number.h"
#include "formats/text/json_syntax.h"
#include "formats/text/json_writer.h"
#include "os/thread.h"

#include <float.h>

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

nf_json nf_json_open_lenient(const char *name, const nf_text *bytes, nf_problems *problems)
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
    nf_json json = nf_json_open_lenient(name, bytes, problems);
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

void nf_json_print(const nf_json *json, const cJSON *node, nf_text *out)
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
            nf_json_print(json, child, out);
            nf_text_add(out, child->next ? ", " : "");
        }
        nf_text_add(out, cJSON_IsArray(node) ? "]" : "}");
    } else {
        nf_text_add(out, cJSON_IsNull(node) ? "null" : cJSON_IsTrue(node) ? "true" : "false");
    }
}
