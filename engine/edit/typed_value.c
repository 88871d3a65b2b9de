#include "edit/typed_value.h"

#include "base/fold.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"

#define NOT_A_NUMBER "that is not a number"

static const struct {
    const char *words; // With a space on each side of each.
    nf_unit unit;
    double per_unit;
} unit_names[] = {
    {" s sec secs second seconds \" 秒 ", NF_UNIT_SECONDS, 1},
    {" ms msec millisecond milliseconds ", NF_UNIT_SECONDS, 1000},
    {" m min mins minute minutes ' 分 ", NF_UNIT_SECONDS, 1.0 / 60},
    {" beat beats 拍 ", NF_UNIT_BEATS, 1},
    {" bar bars measure measures ", NF_UNIT_BARS, 1},
    {" bpm ", NF_UNIT_BPM, 1},
    {" x * times 倍 ", NF_UNIT_FACTOR, 1},
    {" % percent ", NF_UNIT_FACTOR, 100},
    {" k key keys lane lanes ", NF_UNIT_KEYS, 1},
};

// ---- From any keyboard to ASCII

static const char *plain_form(uint32_t code)
{
    static const struct {
        uint32_t code;
        const char *plain;
    } forms[] = {{0x2212, "-"},    {0x2013, "-"},   {0x2014, "-"},  {0x30FC, "-"},  {0xD7, "x"},
                 {0x3002, "."},    {0x3001, ","},   {0x66B, "."},   {0x2044, "/"},  {0x2192, ">"},
                 {0x301C, "~"},    {0x2026, ".."},  {0xBD, " 1/2"}, {0xBC, " 1/4"}, {0xBE, " 3/4"},
                 {0x2153, " 1/3"}, {0x2154, " 2/3"}};
    for (size_t i = 0; i < NF_COUNT(forms); i++) {
        if (forms[i].code == code) {
            return forms[i].plain;
        }
    }
    return NULL;
}

// In lower case. The caller frees it.
static char *plain_text(const char *text)
{
    nf_text mapped = {0};
    nf_text_add(&mapped, "");
    for (const char *at = text; *at;) {
        const char *start = at;
        const uint32_t code = nf_utf8_next(&at);
        if (plain_form(code)) {
            nf_text_add(&mapped, plain_form(code));
        } else if ((code >= 0x660 && code <= 0x669) || (code >= 0x6F0 && code <= 0x6F9)) {
            nf_text_printf(&mapped, "%d", (int)(code & 15)); // Arabic and Persian digits.
        } else {
            nf_text_add_bytes(&mapped, start, (size_t)(at - start));
        }
    }
    char *plain = nf_fold_text(mapped.items);
    free(mapped.items);
    return plain;
}

static size_t count_digits(const char *at)
{
    return strspn(at, "0123456789");
}

// Makes points of decimal commas, and takes out those that part thousands.
static const char *resolve_commas(char *text)
{
    for (char *comma; (comma = strchr(text, ','));) {
        const char *start = comma;
        while (start > text && nf_is_digit(start[-1])) {
            start--;
        }
        const bool may_part_thousands = count_digits(comma + 1) == 3 && comma - start >= 1 &&
                                        comma - start <= 3 && *start != '0' &&
                                        (start == text || start[-1] != ':');
        if (!may_part_thousands) {
            *comma = '.';
        } else if (comma[4] == '.') {
            memmove(comma, comma + 1, strlen(comma));
        } else {
            return "a comma before three digits may mean thousands or decimals; use a point for "
                   "decimals, and nothing for thousands";
        }
    }
    return NULL;
}

// ---- Clock times

// osu! copies a time as `01:05:500 - `, for a comment to follow. A digit would start a second time.
static bool is_closing_dash(const char *at)
{
    return *at == '-' && !nf_is_digit(*nf_skip_spaces(at + 1));
}

static const char *read_clock(const char *at, nf_typed_value *out)
{
    double parts[3];
    int count = 0;
    const char *last = at;
    for (bool more = true; more; at += more) {
        last = at = nf_skip_spaces(at);
        if (count == 3 || !nf_is_digit(*at) || !nf_scan_number(&at, &parts[count++])) {
            return "a time is written like 1:05.5";
        }
        at = nf_skip_spaces(at);
        more = *at == ':';
    }
    if (count < 2 || (*at && strcmp(at, "s") != 0 && !is_closing_dash(at))) {
        return "a time is written like 1:05.5";
    }
    const bool has_point = last[count_digits(last)] == '.';
    const bool ends_in_ms = count == 3 && !has_point;
    if (ends_in_ms && count_digits(last) != 3) {
        return "the last part may be seconds or milliseconds; write 1:05.300, or with hours "
               "1:05:30.0";
    }
    if (parts[1] >= 60 || (count == 3 && !ends_in_ms && parts[2] >= 60)) {
        return "a minute has only 60 seconds";
    }
    out->unit = NF_UNIT_SECONDS;
    out->value = parts[0] * 60 + parts[1];
    if (count == 3) {
        out->value = ends_in_ms ? out->value + parts[2] / 1000 : out->value * 60 + parts[2];
    }
    return NULL;
}

// ---- Numbers with units

static bool is_in_number(char c)
{
    return nf_is_digit(c) || nf_is_space(c) || c == '.' || c == '/' || c == '-' || c == '+';
}

// An index into unit_names; NO_WORD if there is no word at *cursor, and UNKNOWN for another word.
enum { NO_WORD = -1, UNKNOWN = -2 };

static int scan_unit(const char **cursor)
{
    const char *start = nf_skip_spaces(*cursor);
    const char *end = start;
    while (*end && !is_in_number(*end)) {
        end++;
    }
    *cursor = nf_skip_spaces(end);
    char *word = nf_string_printf(" %.*s ", (int)(end - start), start);
    int found = end == start ? NO_WORD : UNKNOWN;
    for (int i = 0; i < (int)NF_COUNT(unit_names); i++) {
        found = strstr(unit_names[i].words, word) ? i : found;
    }
    free(word);
    return found;
}

static const char *scan_amount(const char **cursor, nf_typed_value *out)
{
    const char *end = *cursor;
    while (*end && is_in_number(*end)) {
        end++;
    }
    char *number = nf_string_copy_bytes(*cursor, (size_t)(end - *cursor));
    const bool has_digits = strpbrk(number, "0123456789");
    const bool has_space = memchr(number, ' ', nf_trimmed_size(number, strlen(number)));
    const bool ok = nf_parse_fraction(number, &out->value);
    out->is_fraction = strchr(number, '/');
    free(number);
    *cursor = end;
    if (ok || !has_digits) {
        return ok ? NULL : NOT_A_NUMBER;
    }
    if (out->is_fraction) {
        return "a fraction is written like 1/3 or 2 1/3";
    }
    return has_space ? "there is a space inside the number" : NOT_A_NUMBER;
}

// The unit may come first, as in `x2` and `bar 12`.
static const char *read_amount(const char *at, nf_typed_value *out)
{
    int unit = scan_unit(&at);
    const char *error = scan_amount(&at, out);
    unit = unit == NO_WORD ? scan_unit(&at) : unit;
    if (error || unit == NO_WORD) {
        return error;
    }
    if (unit == UNKNOWN) {
        return "that unit is not known";
    }
    out->unit = unit_names[unit].unit;
    out->value /= unit_names[unit].per_unit;
    if (*at && unit_names[unit].per_unit < 1) { // Minutes, and then seconds.
        nf_typed_value rest;
        error = scan_amount(&at, &rest);
        unit = scan_unit(&at);
        const bool is_seconds = unit == NO_WORD || unit == 0;
        if (error || !is_seconds || rest.value < 0) {
            return "a time is written like 1m 5s";
        }
        out->value += rest.value;
    }
    return *at ? "there is more after the unit" : NULL;
}

static const char *wrong_unit(nf_unit unit)
{
    switch (unit) {
    case NF_UNIT_SECONDS:
        return "that is a time, which does not go here";
    case NF_UNIT_BPM:
        return "that is a tempo, which does not go here";
    case NF_UNIT_FACTOR:
        return "that is a factor, which does not go here";
    case NF_UNIT_KEYS:
        return "that is a number of lanes, which does not go here";
    default:
        return "that is not counted in beats or bars";
    }
}

static const char *read_plain(char *text, unsigned units, nf_typed_value *out)
{
    *out = (nf_typed_value){NAN, NF_NO_UNIT, false};
    const char *at = nf_skip_spaces(text);
    if (!*at) {
        return NULL;
    }
    // osu! follows a time with its selected notes and a dash: `01:05:500 (65500|1) - `.
    char *notes = strchr(text, ':') ? strchr(text, '(') : NULL;
    if (notes) {
        *notes = '\0';
    }
    const char *error = resolve_commas(text);
    const bool is_negative = *at == '-';
    at = nf_skip_spaces(at + (is_negative || *at == '+'));
    if (!error) {
        error = strchr(at, ':') ? read_clock(at, out) : read_amount(at, out);
    }
    out->value *= is_negative ? -1 : 1;
    return error || out->unit & (units | NF_NO_UNIT) ? error : wrong_unit(out->unit);
}

const char *nf_read_typed(const char *text, unsigned units, nf_typed_value *out)
{
    char *plain = plain_text(text);
    const char *error = read_plain(plain, units, out);
    free(plain);
    return error;
}

// Ends the first value, and returns the second; or NULL if there is only one. A dash that comes
// first is a minus sign.
static char *split_range(char *text)
{
    static const char *const separators[] = {"...", "..", "->", "=>", "to", ">", "~", "-"};
    char *first = strpbrk(text, "0123456789");
    for (size_t i = 0; first && i < NF_COUNT(separators); i++) {
        char *found = strstr(first, separators[i]);
        if (found) {
            *found = '\0';
            return found + strlen(separators[i]);
        }
    }
    return NULL;
}

const char *nf_read_typed_range(const char *text, unsigned units, nf_typed_value *from,
                                nf_typed_value *to)
{
    char *plain = plain_text(text);
    char *second = split_range(plain);
    *from = (nf_typed_value){NAN, NF_NO_UNIT, false};
    const char *error = second ? read_plain(plain, units, from) : NULL;
    error = error ? error : read_plain(second ? second : plain, units, to);
    if (!error && second && isnan(to->value)) {
        error = "the second value is missing";
    } else if (!error && second && from->unit == NF_NO_UNIT && strchr(second, '%')) {
        from->value /= 100; // As in `50-150%`.
    }
    free(plain);
    return error;
}
