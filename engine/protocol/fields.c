#include "protocol/fields.h"

#include "base/number.h"
#include "base/utf8.h"
#include "chart/modifiers.h"
#include "formats/replay/replay.h"
#include "formats/text/json_reader.h"

// Each costs cJSON 64 bytes, and no message has nearly so many.
enum { MAX_VALUES = 100000 };

void nf_copy_printable(char *out, size_t size, const char *text)
{
    char *start = nf_string_copy_bytes(text, nf_utf8_fit(text, size - 1));
    nf_text printable = {0};
    nf_text_add_printable(&printable, start);
    memset(out, 0, size);
    memcpy(out, printable.items, nf_utf8_fit(printable.items, size - 1));
    free(printable.items);
    free(start);
}

static int64_t *count_of(const void *list)
{
    return (int64_t *)list;
}

static void *item_of(const nf_field *field, const void *list, int64_t index)
{
    return (char *)list + sizeof(int64_t) + (size_t)index * field->size;
}

// ---- Writing

static bool is_zero(const char *bytes, size_t size)
{
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static void write_object(nf_json_writer *out, const char *key, const nf_field *fields,
                         const void *message);

static void write_field(nf_json_writer *out, const nf_field *field, const void *at)
{
    switch (field->kind) {
    case NF_FIELD_INTEGER:
        nf_write_integer(out, field->key, *(const int64_t *)at);
        break;
    case NF_FIELD_NUMBER:
        nf_write_exact(out, field->key, *(const double *)at);
        break;
    case NF_FIELD_SWITCH:
        nf_write_bool(out, field->key, *(const bool *)at);
        break;
    case NF_FIELD_WORD:
        nf_write_text(out, field->key, field->words[*(const int *)at]);
        break;
    case NF_FIELD_DIGITS:
        nf_write_digits(out, field->key, *(const uint64_t *)at);
        break;
    case NF_FIELD_MODIFIERS:
        nf_write_modifiers(out, *(const unsigned *)at);
        break;
    case NF_FIELD_LABEL:
        nf_write_text(out, field->key, at);
        break;
    case NF_FIELD_TEXT:
        nf_write_text(out, field->key, *(char *const *)at);
        break;
    case NF_FIELD_OBJECT:
        write_object(out, field->key, field->fields, at);
        break;
    case NF_FIELD_LIST:
        nf_write_list(out, field->key, NF_ONE_LINE);
        for (int64_t i = 0; i < *count_of(at); i++) {
            write_object(out, NULL, field->fields, item_of(field, at, i));
        }
        nf_write_close(out);
    }
}

static void write_object(nf_json_writer *out, const char *key, const nf_field *fields,
                         const void *message)
{
    nf_write_object(out, key, NF_ONE_LINE);
    for (const nf_field *field = fields; field->key; field++) {
        const char *at = (const char *)message + field->offset;
        const bool is_optional = field->kind == NF_FIELD_TEXT || field->kind == NF_FIELD_OBJECT;
        if (!is_optional || !is_zero(at, field->size)) {
            write_field(out, field, at);
        }
    }
    nf_write_close(out);
}

nf_text nf_message_write(const nf_field *fields, const void *message)
{
    nf_json_writer out = {0};
    write_object(&out, NULL, fields, message);
    return out.text;
}

// ---- Reading

static void read_object(nf_json *json, const cJSON *object, const nf_field *fields, void *message);

static void read_list(nf_json *json, const cJSON *list, const nf_field *field, void *at)
{
    for (const cJSON *item = nf_json_first(json, list); item; item = item->next) {
        if (*count_of(at) == (int64_t)field->high) {
            nf_json_error(json, item, "\"%s\" has more than the limit of %.0f", field->key,
                          field->high);
            return;
        }
        read_object(json, item, field->fields, item_of(field, at, (*count_of(at))++));
    }
}

static void read_modifiers(nf_json *json, const cJSON *list, unsigned *out)
{
    for (const cJSON *item = nf_json_first(json, list); item; item = item->next) {
        int bit;
        if (!nf_json_word(json, item, nf_modifier_names, &bit)) {
            return;
        }
        *out |= 1U << bit;
    }
}

static void read_text(nf_json *json, const cJSON *node, const nf_field *field, void *at)
{
    const char *text;
    if (!nf_json_text(json, node, &text)) {
        return;
    }
    if (field->kind == NF_FIELD_LABEL) {
        nf_copy_printable(at, field->size, text);
    } else if (field->kind == NF_FIELD_TEXT) {
        *(char **)at = nf_string_copy(text);
    } else if (!nf_parse_seed(text, at)) {
        nf_json_expected(json, node, "a whole number in quotes");
    }
}

static void read_field(nf_json *json, const cJSON *node, const nf_field *field, void *at)
{
    double number;
    switch (field->kind) {
    case NF_FIELD_INTEGER:
        *(int64_t *)at =
            nf_json_number(json, node, field->low, field->high, &number) ? (int64_t)number : 0;
        break;
    case NF_FIELD_NUMBER:
        nf_json_number(json, node, field->low, field->high, at);
        break;
    case NF_FIELD_SWITCH:
        nf_json_bool(json, node, at);
        break;
    case NF_FIELD_WORD:
        nf_json_word(json, node, field->words, at);
        break;
    case NF_FIELD_MODIFIERS:
        read_modifiers(json, node, at);
        break;
    case NF_FIELD_OBJECT:
        read_object(json, node, field->fields, at);
        break;
    case NF_FIELD_LIST:
        read_list(json, node, field, at);
        break;
    default:
        read_text(json, node, field, at);
    }
}

static void read_object(nf_json *json, const cJSON *object, const nf_field *fields, void *message)
{
    if (!cJSON_IsObject(object)) {
        nf_json_expected(json, object, "an object");
        return;
    }
    for (const nf_field *field = fields; field->key; field++) {
        const cJSON *node = nf_json_member(object, field->key);
        if (node) {
            read_field(json, node, field, (char *)message + field->offset);
        } else if (field->low > 0) {
            nf_json_require(json, object, NULL, field->key);
        }
    }
}

static bool has_too_many_values(const nf_text *json)
{
    size_t values = 0;
    NF_EACH (const char, byte, *json) {
        values += *byte == ',' || *byte == '[' || *byte == '{' || *byte == ':';
    }
    return values > MAX_VALUES;
}

bool nf_message_read(const nf_field *fields, const char *name, const nf_text *json, void *out,
                     nf_problems *problems)
{
    if (has_too_many_values(json)) {
        return nf_fail(problems, name, "the message has more values than the limit of %d",
                       MAX_VALUES);
    }
    nf_json in = nf_json_open(name, json, problems);
    if (in.root) {
        read_object(&in, in.root, fields, out);
    }
    return nf_json_close(&in);
}

void nf_message_free(const nf_field *fields, void *message)
{
    for (const nf_field *field = fields; field->key; field++) {
        void *at = (char *)message + field->offset;
        if (field->kind == NF_FIELD_TEXT) {
            free(*(char **)at);
            *(char **)at = NULL;
        } else if (field->kind == NF_FIELD_OBJECT) {
            nf_message_free(field->fields, at);
        }
    }
}

void nf_message_copy_texts(const nf_field *fields, void *message)
{
    for (const nf_field *field = fields; field->key; field++) {
        void *at = (char *)message + field->offset;
        if (field->kind == NF_FIELD_TEXT && *(char **)at) {
            *(char **)at = nf_string_copy(*(char **)at);
        } else if (field->kind == NF_FIELD_OBJECT) {
            nf_message_copy_texts(field->fields, at);
        }
    }
}
