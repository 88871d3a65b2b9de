#include "formats/text/json_errors.h"

#include "base/utf8.h"
#include "formats/text/json_prepare.h"

#include <ctype.h>
#include <stdio.h>

typedef struct scanner {
    nf_source *source;
    char *text, *at, *end;
} scanner;

static size_t offset_of(const scanner *s, const char *at)
{
    return (size_t)(at - s->text);
}

static bool fail(scanner *s, const char *at, const char *cause)
{
    return nf_source_error(s->source, offset_of(s, at), "%s", cause);
}

static bool looking_at(const scanner *s, const char *word)
{
    return *s->at == *word && strncmp(s->at, word, strlen(word)) == 0;
}

// Comments are overwritten, so that a missing comma can be inserted where one starts.
static bool skip_blanks(scanner *s)
{
    for (;;) {
        while (nf_is_space(*s->at)) {
            s->at++;
        }
        const size_t length = nf_json_ignorable_length(s->at);
        if (length == 0) {
            return !looking_at(s, "/*") ||
                   fail(s, s->at, "this comment is never closed; end it with */");
        }
        memset(s->at, ' ', length);
    }
}

static bool unexpected(scanner *s, const char *wanted)
{
    size_t offset = offset_of(s, s->at);
    if (s->at == s->end) {
        return nf_source_error(s->source, offset, "expected %s, but the file ends here", wanted);
    }
    if (*s->at == '\'' || looking_at(s, "\u201C") || looking_at(s, "\u201D") ||
        looking_at(s, "\u2018") || looking_at(s, "\u201E")) {
        return fail(s, s->at, "text goes in straight double quotes: \"like this\"");
    }
    const char *next = s->at;
    uint32_t code = nf_utf8_next(&next);
    while (isalnum((unsigned char)next[-1]) && isalnum((unsigned char)*next) && next - s->at < 20) {
        next++;
    }
    if (code < ' ') {
        return nf_source_error(s->source, offset, "expected %s, but found the control character %u",
                               wanted, code);
    }
    return nf_source_error(s->source, offset, "expected %s, but found '%.*s'", wanted,
                           (int)(next - s->at), s->at);
}

static bool scan_escape(scanner *s)
{
    const int length = nf_json_escape_length(s->at);
    if (length == NF_JSON_UNKNOWN_ESCAPE) {
        return fail(s, s->at, "a backslash must be doubled in JSON; in a path, write / instead");
    }
    if (length == NF_JSON_INVALID_CHARACTER) {
        return fail(s, s->at, "this \\u escape is not a character that text can hold");
    }
    s->at += length;
    return true;
}

static bool scan_string(scanner *s)
{
    const char *open = s->at++;
    for (;;) {
        s->at += strcspn(s->at, "\"\\\r\n");
        if (*s->at == '"') {
            s->at++;
            return true;
        }
        if (*s->at != '\\') {
            return fail(s, open, "this text has no closing quote on its line");
        }
        if (!scan_escape(s)) {
            return false;
        }
    }
}

static bool scan_digits(scanner *s)
{
    const char *start = s->at;
    while (nf_is_digit(*s->at)) {
        s->at++;
    }
    return s->at > start;
}

static bool scan_number(scanner *s)
{
    const char *start = s->at;
    if (*s->at == '+' || *s->at == '-') {
        s->at++;
    }
    if (!scan_digits(s)) {
        return fail(s, start, "a number needs a digit before anything else, as in 0.5 or -2");
    }
    if (*s->at == '.') {
        s->at++;
        scan_digits(s);
    }
    if (nf_lower(*s->at) == 'e') {
        s->at += s->at[1] == '+' || s->at[1] == '-' ? 2 : 1;
        if (!scan_digits(s)) {
            return fail(s, start, "this number's exponent has no digits");
        }
    }
    const char *slash = s->at + strspn(s->at, " 0123456789");
    if (slash[0] == '/' && nf_is_digit(slash[1])) {
        return fail(s, start, "a fraction goes in quotes, as in \"4 1/3\"");
    }
    return s->at - start <= NF_JSON_MAX_NUMBER_LENGTH ||
           fail(s, start, "this number has too many digits");
}

static bool scan_word(scanner *s)
{
    static const char *const words[] = {"true", "false", "null"};
    for (size_t i = 0; i < NF_COUNT(words); i++) {
        size_t length = strlen(words[i]);
        if (nf_starts_with_nocase(s->at, words[i]) && !isalnum((unsigned char)s->at[length])) {
            s->at += length;
            return true;
        }
    }
    return unexpected(s, isalpha((unsigned char)*s->at) ? "true, false, a number or text in quotes"
                                                        : "a value");
}

static bool scan_key(scanner *s, bool follows_number)
{
    if (follows_number && nf_is_digit(*s->at)) {
        return fail(s, s->at - 1,
                    "write decimals with a point, as in 1.5, and no commas in numbers");
    }
    if (*s->at != '"') {
        return unexpected(s, "a key in double quotes");
    }
    if (!scan_string(s) || !skip_blanks(s)) {
        return false;
    }
    if (*s->at != ':') {
        return unexpected(s, "':' after the key");
    }
    s->at++;
    return skip_blanks(s);
}

static bool scan_value(scanner *s, int depth);

// Moves past the comma after an item, or stops at the closing bracket.
static bool scan_separator(scanner *s, const char *open, char close)
{
    char *item_end = s->at;
    if (!skip_blanks(s)) {
        return false;
    }
    if (*s->at == ',') {
        s->at++;
        return skip_blanks(s);
    }
    if (*s->at == close) {
        return true;
    }
    if (*s->at && strchr("\"{[", *s->at)) {
        fail(s, item_end, "a comma is missing here");
        if (item_end == s->at) {
            return false;
        }
        *item_end = ','; // There is room to insert it and look for further errors.
        return true;
    }
    char wanted[64];
    snprintf(wanted, sizeof wanted, "',' or the '%c' that closes the '%c' on line %d", close, *open,
             nf_source_locate(s->source, offset_of(s, open)).line);
    return unexpected(s, wanted);
}

static bool scan_container(scanner *s, int depth)
{
    const char *open = s->at++;
    const char close = *open == '{' ? '}' : ']';
    if (depth > NF_JSON_MAX_DEPTH) {
        return nf_source_error(s->source, offset_of(s, open),
                               "nesting is deeper than the limit of %d", NF_JSON_MAX_DEPTH);
    }
    if (!skip_blanks(s)) {
        return false;
    }
    while (*s->at != close) {
        bool follows_number = s->at[-1] == ',' && nf_is_digit(s->at[-2]);
        if ((close == '}' && !scan_key(s, follows_number)) || !scan_value(s, depth) ||
            !scan_separator(s, open, close)) {
            return false;
        }
    }
    s->at++;
    return true;
}

static bool scan_value(scanner *s, int depth)
{
    char c = *s->at;
    if (c == '{' || c == '[') {
        return scan_container(s, depth + 1);
    }
    if (c == '"') {
        return scan_string(s);
    }
    return nf_is_digit(c) || c == '-' || c == '+' || c == '.' ? scan_number(s) : scan_word(s);
}

static bool scan_document(scanner *s)
{
    if (!skip_blanks(s)) {
        return false;
    }
    if (s->at == s->end) {
        return fail(s, s->text, "the file is empty");
    }
    return scan_value(s, 0) && skip_blanks(s) &&
           (s->at == s->end || unexpected(s, "the end of the file"));
}

char *nf_json_explain_errors(nf_source *source)
{
    char *text = nf_string_copy_bytes(source->text.items, source->text.count);
    scanner s = {source, text, text, text + source->text.count};
    if (!scan_document(&s)) {
        free(text);
        return NULL;
    }
    return text;
}
