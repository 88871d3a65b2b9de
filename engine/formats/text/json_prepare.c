#include "formats/text/json_prepare.h"

#include <ctype.h>

size_t nf_json_ignorable_length(const char *at)
{
    if (at[0] == '/' && at[1] == '/') {
        return strcspn(at, "\r\n");
    }
    if (at[0] == '/' && at[1] == '*') {
        const char *close = strstr(at + 2, "*/");
        return close ? (size_t)(close + 2 - at) : 0;
    }
    // These come from web pages and input methods.
    static const char *const spaces[] = {"\u00A0", "\u3000", "\uFEFF"};
    for (size_t i = 0; i < NF_COUNT(spaces); i++) {
        if (*at == *spaces[i] && strncmp(at, spaces[i], strlen(spaces[i])) == 0) {
            return strlen(spaces[i]);
        }
    }
    return 0;
}

// The code of a \uXXXX at `at`, or -1.
static long unicode_escape(const char *at)
{
    char digits[5] = {0};
    if (at[0] != '\\' || at[1] != 'u') {
        return -1;
    }
    for (int i = 0; i < 4; i++) {
        if (!isxdigit((unsigned char)at[2 + i])) {
            return -1;
        }
        digits[i] = at[2 + i];
    }
    return strtol(digits, NULL, 16);
}

int nf_json_escape_length(const char *at)
{
    if (at[1] && strchr("\"\\/bfnrt", at[1])) {
        return 2;
    }
    const long code = unicode_escape(at);
    if (code < 0) {
        return NF_JSON_UNKNOWN_ESCAPE;
    }
    if (code >> 10 == 0xD800 >> 10 && unicode_escape(at + 6) / 1024 == 0xDC00 >> 10) {
        return 12; // A surrogate pair.
    }
    return code == 0 || (code >= 0xD800 && code < 0xE000) ? NF_JSON_INVALID_CHARACTER : 6;
}

// Each skip_ function returns the end of its token, or NULL to reject it.

// cJSON would accept a line break, and cut the string short at \u0000 or at a malformed \u.
static char *skip_string(char *at)
{
    for (at++;;) {
        at += strcspn(at, "\"\\\r\n");
        if (*at != '\\') {
            return *at == '"' ? at + 1 : NULL;
        }
        const int length = nf_json_escape_length(at);
        if (length < 0) {
            return NULL;
        }
        at += length;
    }
}

// cJSON would accept -.5, and refuse +2.
static char *skip_number(char *start)
{
    char *at = start + (*start == '+' || *start == '-');
    if (!nf_is_digit(*at)) {
        return NULL;
    }
    if (*start == '+') {
        *start = ' ';
    }
    while (nf_is_digit(*at) || *at == '.' || nf_lower(*at) == 'e' || *at == '+' || *at == '-') {
        at++;
    }
    return at - start <= NF_JSON_MAX_NUMBER_LENGTH ? at : NULL;
}

static bool is_letter(char c)
{
    return nf_lower(c) >= 'a' && nf_lower(c) <= 'z';
}

// true, false and null may be in any case.
static char *skip_word(char *at)
{
    for (; is_letter(*at); at++) {
        *at = nf_lower(*at);
    }
    return at;
}

// This rejects control characters too, which cJSON would take for spaces.
static char *skip_scalar(char *at)
{
    if (*at == '"') {
        return skip_string(at);
    }
    return is_letter(*at) ? skip_word(at) : skip_number(at);
}

static char *blank_to_token(char *at)
{
    for (;;) {
        while (nf_is_space(*at)) {
            at++;
        }
        const bool may_be_ignorable = *at == '/' || (unsigned char)*at >= 0x80;
        const size_t length = may_be_ignorable ? nf_json_ignorable_length(at) : 0;
        if (length == 0) {
            return at;
        }
        memset(at, ' ', length);
        at += length;
    }
}

bool nf_json_prepare(char *text, size_t size, nf_json_offsets *offsets)
{
    int depth = 0;
    char previous = '\0'; // The first character of the previous token.
    char *comma = NULL;   // The last one seen.
    for (char *at = text; at && depth <= NF_JSON_MAX_DEPTH;) {
        at = blank_to_token(at);
        const char first = *at;
        if (first == '\0') {
            return at == text + size;
        }
        if (first == ',') {
            if (previous == '[' || previous == '{') {
                return false; // Otherwise [,] would pass as a trailing comma.
            }
            comma = at++;
        } else if (first == ':') {
            at++;
        } else if (first == ']' || first == '}') {
            if (comma && previous == ',') {
                *comma = ' ';
            }
            depth--;
            at++;
        } else {
            if (previous != ':') {
                NF_PUSH(*offsets, (int)(at - text) + (first == '+'));
            }
            const bool opens = first == '[' || first == '{';
            depth += opens;
            at = opens ? at + 1 : skip_scalar(at);
        }
        previous = first;
    }
    return false;
}
