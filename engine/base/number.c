#include "base/number.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

static int scan_sign(const char **at)
{
    char c = **at;
    *at += c == '-' || c == '+';
    return c == '-' ? -1 : 1;
}

static int scan_exponent(const char **cursor)
{
    if (nf_lower(**cursor) != 'e') {
        return 0;
    }
    const char *at = *cursor + 1;
    int sign = scan_sign(&at);
    int exponent = 0;
    for (; nf_is_digit(*at); *cursor = ++at) {
        exponent = NF_MIN(exponent * 10 + (*at - '0'), 9999);
    }
    return sign * exponent;
}

bool nf_scan_number(const char **cursor, double *out)
{
    const char *at = *cursor;
    int sign = scan_sign(&at);
    uint64_t mantissa = 0;
    int exponent = 0;
    bool any_digit = false;
    for (bool past_point = false; nf_is_digit(*at) || (*at == '.' && !past_point); at++) {
        if (*at == '.') {
            past_point = true;
        } else if (mantissa < UINT64_MAX / 10 - 1) {
            mantissa = mantissa * 10 + (uint64_t)(*at - '0');
            exponent -= past_point;
            any_digit = true;
        } else {
            exponent += !past_point;
        }
    }
    exponent += scan_exponent(&at);
    // Powers of ten up to 1e22 are exact, so an everyday number is rounded only once.
    double scale = exponent && mantissa ? pow(10, abs(exponent)) : 1;
    double value = exponent < 0 ? (double)mantissa / scale : (double)mantissa * scale;
    if (!any_digit || !isfinite(value)) {
        return false;
    }
    *out = sign * value;
    *cursor = at;
    return true;
}

bool nf_parse_number(const char *string, double *out)
{
    const char *at = nf_skip_spaces(string);
    return nf_scan_number(&at, out) && !*nf_skip_spaces(at);
}

bool nf_parse_fraction(const char *string, double *out)
{
    const char *at = nf_skip_spaces(string);
    double sign = *at == '-' ? -1 : 1;
    double whole = 0;
    double numerator;
    double denominator;
    if (!nf_scan_number(&at, &numerator)) {
        return false;
    }
    at = nf_skip_spaces(at);
    if (!*at) {
        *out = numerator;
        return true;
    }
    if (nf_is_digit(*at)) {
        whole = numerator;
        if (!nf_scan_number(&at, &numerator)) {
            return false;
        }
        at = nf_skip_spaces(at);
    }
    if (*at != '/' || !nf_parse_number(at + 1, &denominator) || denominator <= 0) {
        return false;
    }
    // One division, so that "4 1/3" and "13/3" are the very same double.
    *out = sign * (fabs(whole) * denominator + fabs(numerator)) / denominator;
    return isfinite(*out);
}

bool nf_parse_color(const char *string, uint32_t *out)
{
    string += *string == '#';
    *out = (uint32_t)strtoul(string, NULL, 16);
    return strspn(string, "0123456789abcdefABCDEF") == 6 && !string[6];
}

bool nf_parse_seed(const char *string, uint64_t *out)
{
    const char *at = string;
    for (*out = 0; nf_is_digit(*at) && *out <= (UINT64_MAX - (uint64_t)(*at - '0')) / 10; at++) {
        *out = *out * 10 + (uint64_t)(*at - '0');
    }
    return at > string && !*at;
}

nf_short_text nf_format_decimal(double value, int decimals)
{
    nf_short_text out;
    if (!(fabs(value) < 1e18)) {
        value = value < 0 ? -1e18 : 1e18;
    }
    int64_t unit = llround(pow(10, decimals));
    int64_t whole = (int64_t)fabs(value);
    int64_t part = llround((fabs(value) - (double)whole) * (double)unit);
    whole += part / unit;
    part %= unit;
    while (decimals > 1 && part % 10 == 0) {
        part /= 10;
        decimals--;
    }
    // With a precision of 0, a zero prints as nothing.
    snprintf(out.text, sizeof out.text, "%s%" PRId64 "%s%.*" PRId32,
             value < 0 && (whole || part) ? "-" : "", whole, decimals ? "." : "",
             NF_CLAMP(decimals, 0, 9), (int32_t)part);
    return out;
}

nf_short_text nf_format_exact(double value)
{
    nf_short_text out;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(out.text, sizeof out.text, "%.*g", digits, value == 0 ? 0 : value);
        if (strtod(out.text, NULL) == value) {
            break;
        }
    }
    char *comma = strchr(out.text, ',');
    if (comma) {
        *comma = '.';
    }
    return out;
}

nf_short_text nf_format_accuracy(double percent)
{
    nf_short_text out;
    snprintf(out.text, sizeof out.text, "%.2f%%", floor(percent * 100 + 1e-7) / 100);
    return out;
}

nf_short_text nf_format_duration(int64_t us)
{
    nf_short_text out;
    int seconds = (int)(NF_MAX(us, 0) / NF_SECOND);
    if (seconds >= 3600) {
        snprintf(out.text, sizeof out.text, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    } else {
        snprintf(out.text, sizeof out.text, "%d:%02d", seconds / 60, seconds % 60);
    }
    return out;
}

nf_short_text nf_format_clock(int64_t us)
{
    const int64_t ms = (llabs(us) + NF_MS / 2) / NF_MS;
    nf_short_text out;
    snprintf(out.text, sizeof out.text, "%s%.30s.%03d", us < 0 && ms ? "-" : "",
             nf_format_duration(ms / 1000 * NF_SECOND).text, (int)(ms % 1000));
    return out;
}

nf_short_text nf_capitalized(const char *name)
{
    nf_short_text out;
    snprintf(out.text, sizeof out.text, "%s", name);
    for (char *hyphen; (hyphen = strchr(out.text, '-'));) {
        *hyphen = ' ';
    }
    out.text[0] = nf_upper(out.text[0]);
    return out;
}
