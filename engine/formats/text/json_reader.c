// Parses JSON with cJSON, records the position of each node, and prints nodes back as text.
#include "formats/text/json_reader.h"

#include "base/number.h"
#include "formats/text/json_errors.h"
#include "formats/text/json_prepare.h"
#include "formats/text/json_writer.h"
#include "os/thread.h"

#include <float.h>

// cJSON keeps no positions, and its `valueint` is of no use to us (it saturates), so each node's
// offset is stored there. Returns the first offset not used.
static const int *store_offsets(cJSON *node, const int *offset)
{
    node->valueint = *offset++;
    for (cJSON *child = node->child; child; child = child->next) {
        offset = store_offsets(child, offset);
    }
    return offset;
}

// Rewrites `text` as strict JSON. Returns NULL if it is invalid.
static cJSON *parse(char *text, size_t size)
{
    nf_json_offsets offsets = {0};
    cJSON *root = NULL;
    if (nf_json_prepare(text, size, &offsets) && offsets.count > 0) {
        // Every cJSON parse writes to a global error position, so parses must not overlap.
        static nf_mutex lock = NF_MUTEX_INIT;
        nf_mutex_lock(&lock);
        root = cJSON_ParseWithLengthOpts(text, size + 1, NULL, true);
        nf_mutex_unlock(&lock);
    }
    if (root) {
        store_offsets(root, offsets.items);
    }
    free(offsets.items);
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
    if (*value != '{' && *value != '[') {
        return skip_scalar(value);
    }
    const cJSON *last = cJSON_GetArrayItem(node, cJSON_GetArraySize(node) - 1);
    return skip_to_token(last ? end_of(last, strict) : value + 1) + 1;
}

nf_json_span nf_json_span_of(nf_json *json, const cJSON *node)
{
    const nf_text *text = &json->source.text;
    char *strict = nf_string_copy_bytes(text->items, text->count);
    nf_json_offsets unused = {0};
    nf_json_prepare(strict, text->count, &unused);
    free(unused.items);
    const nf_json_span span = {(size_t)(value_of(node, strict) - strict),
                               (size_t)(end_of(node, strict) - strict)};
    free(strict);
    return span;
}

// Only a comment has a slash that was blanked.
static bool had_comments(const char *text, const char *strict)
{
    const char *slash = strchr(text, '/');
    while (slash && strict[slash - text] == '/') {
        slash = strchr(slash + 1, '/');
    }
    return slash != NULL;
}

// Reports the syntax errors, and parses the text if they are only missing commas.
static void parse_with_errors(nf_json *json)
{
    char *strict = nf_json_explain_errors(&json->source);
    if (!strict) {
        return;
    }
    json->root = parse(strict, json->source.text.count);
    if (!json->root) {
        json->source.leniency = NULL;
        nf_source_error(&json->source, 0, "there is not enough memory to read this file");
    }
    json->has_comments = had_comments(json->source.text.items, strict);
    free(strict);
}

static bool parse_if_valid(nf_json *json)
{
    const nf_text *text = &json->source.text;
    char *strict = nf_string_copy_bytes(text->items, text->count);
    json->root = parse(strict, text->count);
    json->has_comments = json->root && had_comments(text->items, strict);
    free(strict);
    return json->root != NULL;
}

nf_json nf_json_open_lenient(const char *name, const nf_text *bytes, nf_problems *problems)
{
    nf_json json = {nf_source_open(name, bytes, problems), NULL, false};
    if (!parse_if_valid(&json)) {
        parse_with_errors(&json);
    }
    return json;
}

// Scripts write these for numbers, though JSON has no such words. Each becomes "?", padded.
static void quote_non_finite_numbers(nf_text *text)
{
    static const char *const words[] = {"NaN", "Infinity", "-Infinity"};
    bool is_quoted = false;
    for (size_t at = 0; at < text->count; at++) {
        char *here = &text->items[at];
        at += is_quoted && *here == '\\';
        is_quoted ^= *here == '"';
        for (size_t i = 0; i < NF_COUNT(words) && !is_quoted; i++) {
            if (nf_starts_with_nocase(here, words[i])) {
                memset(here, ' ', strlen(words[i]));
                here[0] = here[2] = '"';
                here[1] = '?';
                at += 2;
                break;
            }
        }
    }
}

static bool lacks_only_commas(const nf_source *source)
{
    nf_problems ignored = {0};
    nf_source trial = {.name = source->name, .text = source->text, .problems = &ignored};
    char *strict = nf_json_explain_errors(&trial);
    const bool is_repairable = strict != NULL;
    free(strict);
    free(trial.line_starts.items);
    nf_problems_clear(&ignored);
    return is_repairable;
}

nf_json nf_json_open_imported(const char *name, const nf_text *bytes, nf_problems *problems)
{
    nf_json json = {nf_source_open(name, bytes, problems), NULL, false};
    if (parse_if_valid(&json)) {
        return json;
    }
    quote_non_finite_numbers(&json.source.text);
    if (!parse_if_valid(&json)) {
        json.source.leniency = lacks_only_commas(&json.source) ? "" : NULL;
        parse_with_errors(&json);
        json.source.leniency = NULL;
    }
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
static void print_number(const nf_json *json, const cJSON *node, nf_text *out)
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
        print_number(json, node, out);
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
