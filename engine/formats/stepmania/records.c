#include "formats/stepmania/records.h"

// Steps over one character, or over the whole of the escape or comment that it starts.
static const char *step(const char *at, bool is_literal)
{
    return nf_sm_is_comment(at) ? nf_sm_line_end(at)
                                : at + 1 + (!is_literal && at[0] == '\\' && at[1]);
}

static const char *find_record(const char *at, bool is_literal)
{
    while (at += strcspn(at, "#/\\"), *at && *at != '#') {
        at = step(at, is_literal);
    }
    return at;
}

// Only for use within a record, whose own `#` keeps this from looking before the text.
static bool starts_line(const char *at)
{
    do {
        at--;
    } while (*at == ' ' || *at == '\t');
    return *at == '\n' || *at == '\r';
}

// A `#` that starts a line ends the record too: that tolerates a missing semicolon.
static nf_sm_span field_at(const char *start, bool is_literal)
{
    for (const char *at = start;; at = step(at, is_literal)) {
        at += strcspn(at, ":;#/\\");
        if (!*at || *at == ':' || *at == ';' || (*at == '#' && starts_line(at))) {
            return (nf_sm_span){start, at, is_literal};
        }
    }
}

nf_sm_span nf_sm_whole_text(nf_text *text, bool is_literal)
{
    char *end = text->items + text->count;
    for (char *at = text->items; (at = memchr(at, '\0', (size_t)(end - at)));) {
        *at = ' ';
    }
    return (nf_sm_span){text->items, end, is_literal};
}

bool nf_sm_next_record(nf_sm_span *text, nf_sm_record *record)
{
    const char *hash = find_record(text->start, text->is_literal);
    if (!*hash) {
        return false;
    }
    *record = (nf_sm_record){.name = field_at(hash + 1, text->is_literal)};
    const char *end = record->name.end;
    const char *start = end + (*end == ':');
    for (size_t i = 0; *end == ':'; i++) {
        nf_sm_span field = field_at(end + 1, text->is_literal);
        if (i < NF_SM_MAX_FIELDS) {
            record->fields[i] = field;
        }
        end = field.end;
    }
    record->value = (nf_sm_span){start, end, text->is_literal};
    text->start = end;
    return true;
}

const char *nf_sm_skip_blank(nf_sm_span span)
{
    const char *at = span.start;
    while (at < span.end && (nf_is_space(*at) || nf_sm_is_comment(at))) {
        at = step(at, span.is_literal);
    }
    return at;
}

bool nf_sm_next_item(nf_sm_span *list, nf_sm_span *item)
{
    const char *at = list->start;
    if (at == list->end) {
        return false;
    }
    while (at < list->end && nf_is_space(*at)) { // So that a message names the right line.
        at++;
    }
    *item = (nf_sm_span){at, at, list->is_literal};
    while (at < list->end && *at != ',') {
        at = step(at, list->is_literal);
    }
    item->end = at;
    list->start = at + (at < list->end);
    return true;
}

static const char *unescape(nf_sm_span span, bool is_file_name, nf_text *buffer)
{
    NF_RESERVE(*buffer, (span.start ? (size_t)(span.end - span.start) : 0) + 1);
    char *out = buffer->items;
    for (const char *at = span.start; at != span.end;) {
        const char *next = step(at, span.is_literal);
        if (is_file_name && !span.is_literal && at[0] == '\\' && !strchr(":;#/\\,=", at[1])) {
            *out++ = '\\';
        }
        if (!nf_sm_is_comment(at) && (out > buffer->items || !nf_is_space(next[-1]))) {
            *out++ = next[-1];
        }
        at = next;
    }
    while (out > buffer->items && nf_is_space(out[-1])) {
        out--;
    }
    *out = '\0';
    buffer->count = (size_t)(out - buffer->items);
    return buffer->items;
}

const char *nf_sm_text(nf_sm_span span, nf_text *buffer)
{
    return unescape(span, false, buffer);
}

const char *nf_sm_file_name(nf_sm_span span, nf_text *buffer)
{
    return unescape(span, true, buffer);
}
