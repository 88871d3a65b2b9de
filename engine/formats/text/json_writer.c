#include "formats/text/json_writer.h"

#include "base/number.h"
#include "base/utf8.h"

#include <assert.h>
#include <inttypes.h>

void nf_text_add_quoted(nf_text *text, const char *string)
{
    nf_text_add(text, "\"");
    while (*string) {
        uint32_t code = nf_utf8_next(&string);
        char bytes[NF_UTF8_MAX];
        if (code == '"' || code == '\\') {
            nf_text_printf(text, "\\%c", (char)code);
        } else if (nf_disturbs_terminal(code)) {
            nf_text_printf(text, "\\u%04x", code);
        } else {
            nf_text_add_bytes(text, bytes, nf_utf8_encode(code, bytes));
        }
    }
    nf_text_add(text, "\"");
}

static void start_line(nf_json_writer *out)
{
    nf_text_add(&out->text, "\n");
    for (int i = 0; i < out->depth; i++) {
        nf_text_add(&out->text, "  ");
    }
}

static void start_value(nf_json_writer *out, const char *key)
{
    if (out->depth == 0) {
        return;
    }
    bool follows = out->open[out->depth - 1].has_items;
    out->open[out->depth - 1].has_items = true;
    nf_text_add(&out->text, follows ? "," : "");
    if (out->open[out->depth - 1].layout == NF_LINE_EACH) {
        start_line(out);
    } else if (follows) {
        nf_text_add(&out->text, " ");
    }
    if (key) {
        nf_text_add_quoted(&out->text, key);
        nf_text_add(&out->text, ": ");
    }
}

static void write_token(nf_json_writer *out, const char *key, const char *token)
{
    start_value(out, key);
    nf_text_add(&out->text, token);
}

static void push(nf_json_writer *out, char close, nf_json_layout layout)
{
    assert(out->depth < (int)NF_COUNT(out->open));
    out->open[out->depth].close = close;
    out->open[out->depth].layout = layout;
    out->open[out->depth++].has_items = false;
}

void nf_write_object(nf_json_writer *out, const char *key, nf_json_layout layout)
{
    write_token(out, key, "{");
    push(out, '}', layout);
}

void nf_write_list(nf_json_writer *out, const char *key, nf_json_layout layout)
{
    write_token(out, key, "[");
    push(out, ']', layout);
}

void nf_write_close(nf_json_writer *out)
{
    assert(out->depth > 0);
    int closing = --out->depth;
    if (out->open[closing].layout == NF_LINE_EACH && out->open[closing].has_items) {
        start_line(out);
    }
    nf_text_add_bytes(&out->text, &out->open[closing].close, 1);
    nf_text_add(&out->text, closing == 0 ? "\n" : "");
}

void nf_write_text(nf_json_writer *out, const char *key, const char *value)
{
    start_value(out, key);
    nf_text_add_quoted(&out->text, value);
}

void nf_write_number(nf_json_writer *out, const char *key, double value, int decimals)
{
    write_token(out, key, nf_format_decimal(value, decimals).text);
}

void nf_write_exact(nf_json_writer *out, const char *key, double value)
{
    write_token(out, key, isfinite(value) ? nf_format_exact(value).text : "null");
}

void nf_write_digits(nf_json_writer *out, const char *key, uint64_t value)
{
    start_value(out, key);
    nf_text_printf(&out->text, "\"%" PRIu64 "\"", value);
}

void nf_write_integer(nf_json_writer *out, const char *key, int64_t value)
{
    nf_write_number(out, key, (double)value, 0);
}

void nf_write_seconds(nf_json_writer *out, const char *key, int64_t us)
{
    nf_write_number(out, key, nf_seconds(us), 6);
}

void nf_write_bool(nf_json_writer *out, const char *key, bool value)
{
    write_token(out, key, value ? "true" : "false");
}

void nf_write_note(nf_json_writer *out, const nf_note *note, int64_t zero_us)
{
    nf_write_object(out, NULL, NF_ONE_LINE);
    nf_write_seconds(out, "time", note->start.us - zero_us);
    nf_write_integer(out, "lane", note->lane);
    nf_write_text(out, "type", nf_note_type_names[note->type]);
    if (nf_note_is_long(note)) {
        nf_write_seconds(out, "end", note->end.us - zero_us);
    }
    nf_write_close(out);
}

void nf_write_null(nf_json_writer *out, const char *key)
{
    write_token(out, key, "null");
}

void nf_write_verbatim(nf_json_writer *out, const char *key, const char *json, size_t size)
{
    start_value(out, key);
    for (const char *end; (end = memchr(json, '\n', size)); json = end + 1) {
        nf_text_add_bytes(&out->text, json, (size_t)(end - json));
        start_line(out);
        size -= (size_t)(end + 1 - json);
    }
    nf_text_add_bytes(&out->text, json, size);
}
