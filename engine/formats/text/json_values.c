// Typed getters for JSON nodes. Each reads one kind of value, or reports what was expected.
#include "formats/text/json_reader.h"

#include "base/number.h"
#include "base/utf8.h"

#include <limits.h>
#include <stdio.h>

enum { QUOTED_BYTES = 40 }; // How much of a wrong value a message repeats.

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
    if (cJSON_IsBool(node)) {
        return nf_string_copy(cJSON_IsTrue(node) ? "true" : "false");
    }
    if (cJSON_IsNull(node)) {
        return nf_string_copy("null");
    }
    return nf_string_copy(cJSON_IsArray(node) ? "a list" : "an object");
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

// Suggests our name for a key that other programs use, or else the nearest spelling.
static const char *suggest_key(const char *unknown, const char *const *keys)
{
    static const char *const synonyms[][2] = {
        {"tempo", "bpm"},   {"bpms", "bpm"},   {"lanes", "keys"},      {"columns", "keys"},
        {"column", "lane"}, {"key", "lane"},   {"duration", "length"}, {"hold", "length"},
        {"music", "audio"}, {"song", "audio"}, {"name", "title"},      {"kind", "type"}};
    for (size_t i = 0; i < NF_COUNT(synonyms); i++) {
        if (nf_equal_nocase(unknown, synonyms[i][0]) && nf_word_index(synonyms[i][1], keys) >= 0) {
            return synonyms[i][1];
        }
    }
    return nf_nearest_word(unknown, keys);
}

static void warn_unknown_key(nf_json *json, const cJSON *member, const char *const *keys)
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
            warn_unknown_key(json, member, keys);
        }
    }
    return true;
}

bool nf_json_list(nf_json *json, const cJSON *node)
{
    return node && (cJSON_IsArray(node) || nf_json_expected(json, node, "a list in [ ]"));
}

const cJSON *nf_json_first(nf_json *json, const cJSON *list)
{
    return nf_json_list(json, list) ? list->child : NULL;
}

bool nf_json_require(nf_json *json, const cJSON *object, const cJSON *member, const char *key)
{
    return member || nf_json_error(json, object, "\"%s\" is missing here", key);
}

const cJSON *nf_json_member(const cJSON *object, const char *key)
{
    const cJSON *node = cJSON_IsObject(object) ? cJSON_GetObjectItem(object, key) : NULL;
    return cJSON_IsNull(node) ? NULL : node;
}

const cJSON *nf_json_required(nf_json *json, const cJSON *object, const char *key)
{
    const cJSON *node = nf_json_member(object, key);
    nf_json_require(json, object, node, key);
    return node;
}

const char *nf_json_member_text(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(nf_json_member(object, key));
    return text ? text : "";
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

double nf_json_number_in(const cJSON *node)
{
    double value = cJSON_IsNumber(node) ? node->valuedouble : NAN;
    return cJSON_IsString(node) && !nf_parse_fraction(node->valuestring, &value) ? NAN : value;
}

bool nf_json_number(nf_json *json, const cJSON *node, double low, double high, double *out)
{
    double value = nf_json_number_in(node);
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
    if (nf_json_number_in(node) <= 0) {
        return nf_json_expected(json, node, "above 0");
    }
    return nf_json_number(json, node, 0, high, out);
}

bool nf_json_integer(nf_json *json, const cJSON *node, int low, int high, int *out)
{
    double value = nf_json_number_in(node);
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
    int value = cJSON_IsBool(node) ? cJSON_IsTrue(node) : -1;
    if (cJSON_IsString(node)) {
        value = nf_word_index(node->valuestring, words);
    }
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
